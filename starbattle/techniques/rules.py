"""The arguments that a step can make. Each technique has one or more."""

# counting
FULL = 0  # The unit has all its stars.
JUST_ENOUGH = 1  # The unit has as many open cells as it needs stars.
# neighbours
TOUCHING = 2
# confinement (one line) and bands (several)
REGIONS_IN_BAND = 3  # The regions that lie inside the band take all its stars.
BAND_IN_REGIONS = 4  # The band takes all the stars of the regions that it meets.
# placement
EVERY_WAY = 5  # Every way to place the unit's stars agrees.
# test_square
CROWDS_OUT = 6  # A star on the cell would leave the unit no room.
# blocks
LINE_PAIR = 7  # Every way to place the stars of two neighbouring lines agrees.
REST_OF_LINES = 8  # The rest of a narrow band is short of room, so the region makes it up.
OTHERS_GIVE_LITTLE = 9  # The other regions can give the band only so much.
OTHERS_GIVE_MUCH = 10  # The other regions must give the band so much.
LEFT_IN_BAND = 11  # The band, less the regions inside it, holds a known count.
LEFT_OUTSIDE = 12  # The regions that meet the band, less the band, hold a known count.
# marks from outside, chain and trial
GIVEN = 13  # The player made the mark.
SUPPOSED = 14  # The star that is being tried.
REFUTED = 15  # That star led to a contradiction.
# contradictions
NO_ROOM = 16  # The unit cannot fit its stars.
OVERFULL = 17  # The unit has too many stars.
PAIR_NO_ROOM = 18  # Two neighbouring lines cannot fit their stars.
BAND_STARVED = 19  # The regions cannot give the band enough.
BAND_FLOODED = 20  # The regions must give the band too much.

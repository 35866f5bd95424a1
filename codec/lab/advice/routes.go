package advice

// worthEvening is the share of the largest reducer that a change of route must save.
const worthEvening = 0.2

const combineID = "combine"

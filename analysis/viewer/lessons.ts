/** The tutorial: each lesson is a position with all 48 stones, and the pit that shows its rule. */
export const LESSONS = [
  { name: "sowing", position: "4,4,4,4,4,4/0/4,4,4,4,4,4/0/1", pit: 1 },
  { name: "extraTurn", position: "4,4,4,4,4,4/0/4,4,4,4,4,4/0/1", pit: 3 },
  { name: "evenCapture", position: "3,2,4,1,2,4/7/4,5,2,3,1,4/6/1", pit: 5 },
  { name: "emptyPitCapture", position: "2,3,1,0,2,3/9/2,3,7,1,2,4/9/1", pit: 1 },
  { name: "sweep", position: "0,0,0,0,0,1/19/2,0,3,1,0,2/20/1", pit: 5 },
] as const;

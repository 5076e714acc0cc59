export { digestOfAd, disputesOfAd, findTakedown, getAdRow, getDispute, tasksOfAd, unknownAd } from './ad-records.js';
export { isOperator } from './correct-value.js';

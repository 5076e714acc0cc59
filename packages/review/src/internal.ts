export { digestOfAd, disputesOfAd, findTakedown, getAdRow, getDispute, tasksOfAd, unknownAd } from './ad-records.js';

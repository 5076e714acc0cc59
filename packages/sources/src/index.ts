export { readHolds } from './health-signs.js';
export { listSourceNow } from './list-now.js';
export { finishListing, reportListing } from './listings.js';
export { addBoard, findSourceId, pauseSource, putSource, removeSource, resumeSource } from './manage-sources.js';
export { decodeListings, type RecentListing } from './recent-listings.js';
export { getSource, listSources } from './sources.js';
export { askTurn, endTurn } from './turns.js';

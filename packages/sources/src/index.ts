export { finishListing, reportListing } from './listings.js';
export { addBoard, findSourceId, pauseSource, putSource, removeSource, resumeSource } from './manage-sources.js';
export { getSource, listSources } from './sources.js';
export { askTurn, endTurn } from './turns.js';

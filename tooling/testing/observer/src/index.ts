export { type AgentRow, HerdrStandIn } from './herdr-stand-in.js';
export { type OwnerPlan, writeFile, writeOwner } from './owners.js';
export { claudeResponse, claudeToolResult, codexCount, codexRow, iso, jsonLines, SECRET } from './rows.js';
export { agentRow, EPOCH, OBSERVER_MAIN, outcomeOf, preload, until, World } from './world.js';

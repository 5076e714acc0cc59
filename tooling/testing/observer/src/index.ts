export { type AgentRow, HerdrStandIn } from './herdr-stand-in.js';
export { installView, writeNewerOwner } from './newer-owner.js';
export { OpenCodeLog, openCodeStep, openCodeTool } from './opencode.js';
export { type OwnerPlan, writeFile, writeOwner } from './owners.js';
export {
  claudeResponse,
  claudeToolResult,
  codexCount,
  codexRow,
  grokRow,
  grokTurn,
  iso,
  jsonLines,
  piResponse,
  SECRET,
} from './rows.js';
export { agentRow, EPOCH, OBSERVER_MAIN, outcomeOf, preload, until, World } from './world.js';

import { fingerprint } from '@jobcache/observer-store';

/** All that is kept of a tool call's name and input. */
export function hashTool(tool: unknown): string | undefined {
  try {
    return fingerprint(tool);
  } catch (error) {
    // An input nested too deep to hash is still a call.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

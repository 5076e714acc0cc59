const REPLICAS = 3;
const KIB = 1_024;
export const DOLLARS_PER_MILLION_UNITS = 0.2;

/** What CockroachDB Basic bills for. A request is one key read, put or deleted, or one span scanned. */
export interface Usage {
  readBatches: number;
  readRequests: number;
  readBytes: number;
  writeBatches: number;
  writeRequests: number;
  writeBytes: number;
  cpuMs: number;
  egressBytes: number;
}

export const NO_USAGE: Usage = {
  readBatches: 0,
  readRequests: 0,
  readBytes: 0,
  writeBatches: 0,
  writeRequests: 0,
  writeBytes: 0,
  cpuMs: 0,
  egressBytes: 0,
};

export function requestUnits(usage: Usage): number {
  const reads = usage.readBatches / 2 + usage.readRequests / 8 + usage.readBytes / KIB / 64;
  const writes = REPLICAS * (usage.writeBatches + usage.writeRequests + usage.writeBytes / KIB);
  return reads + writes + usage.cpuMs / 3 + usage.egressBytes / KIB;
}

export function sum(...parts: Partial<Usage>[]): Usage {
  const total = { ...NO_USAGE };
  for (const part of parts) for (const [key, amount] of Object.entries(part)) total[key as keyof Usage] += amount;
  return total;
}

/** The upper bound, for a cluster so large that each key lies in a range, and so goes in a batch, of its own. */
export function scattered(usage: Usage): Usage {
  return { ...usage, readBatches: usage.readRequests, writeBatches: usage.writeRequests };
}

import type { Outcome } from '@jobcache/observation-schema';

/** What a device has done since it started. */
export interface DeviceStatus {
  /** Leases in hand. */
  holding: number;
  requests: number;
  /** Requests that a 304 answered. */
  not_modified: number;
  listings: number;
  outcomes: Partial<Record<Outcome, number>>;
  failed: number;
  handed_back: number;
}

/** Something that went wrong, and that the device got past. */
export interface Notice {
  code: string;
  message: string;
  url?: string;
}

export type Notify = (notice: Notice) => void;

export function noticeOf(error: unknown, fallbackCode: string): Notice {
  const { code, message } = Object(error) as Partial<Notice>;
  return { code: typeof code === 'string' && code ? code : fallbackCode, message: message || String(error) };
}

import type { Database } from '@jobcache/database';
import type { Counters } from '@jobcache/monitoring';
import type { ObjectStore } from '@jobcache/object-store';
import type { ComponentChildren } from 'preact';

export type Section = 'overview' | 'search' | 'disputes' | 'tasks' | 'sources' | 'devices' | 'takedowns';

/** What a page shows inside the console's frame. */
export interface View {
  title: string;
  section?: Section;
  content: ComponentChildren;
  status?: number;
}

/** What a redirect may say. Addresses carry only the key, so a link cannot put words on a page. */
export const NOTICES = {
  corrected: 'The correction is the value now.',
  verifying: 'Verification is queued.',
  revoked: 'The device is revoked.',
  retried: 'Queued again.',
  paused: 'The source is paused.',
  resumed: 'The source is running again.',
  taken_down: 'The ad is taken down.',
};

export interface Visit {
  database: Database;
  objects?: ObjectStore;
  counters: Counters;
  params: Record<string, string>;
  query: Record<string, unknown>;
  form: Record<string, unknown>;
}

export type Answer = View | { redirect: string; notice?: keyof typeof NOTICES } | { text: Uint8Array };

/** A page or a form's target, behind the sign-in. Only a POST changes anything. */
export interface PageRoute {
  method: 'GET' | 'POST';
  path: string;
  answer(visit: Visit): Promise<Answer>;
}

import type { Database } from '@jobcache/database';
import type { Counters } from '@jobcache/monitoring';
import type { ObjectStore } from '@jobcache/object-store';
import type { ComponentChildren } from 'preact';
import type { Query } from './paths.js';

export type Section = 'overview' | 'search' | 'disputes' | 'tasks' | 'sources' | 'devices' | 'tokens' | 'takedowns';

/** What a page shows inside the console's frame. */
export interface View {
  title: string;
  section?: Section;
  content: ComponentChildren;
  status?: number;
}

/** What an action did, shown once on the page that it leads to. */
export interface Notice {
  /** `info` if nothing had to be done, and `warn` if something is left. */
  tone: 'good' | 'info' | 'warn';
  text: string;
}

export interface Visit {
  database: Database;
  objects?: ObjectStore;
  counters: Counters;
  /** The broker's address, as this browser reaches it. */
  origin: string;
  params: Record<string, string>;
  query: Record<string, unknown>;
  form: Record<string, unknown>;
}

export type Answer = View | { redirect: string; query?: Query; notice?: Notice } | { text: Uint8Array };

/** A page or a form's target, behind the sign-in. Only a POST changes anything. */
export interface PageRoute {
  method: 'GET' | 'POST';
  path: string;
  answer(visit: Visit): Promise<Answer>;
}

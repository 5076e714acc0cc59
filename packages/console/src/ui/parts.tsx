import type { AdStatus } from '@jobcache/reads';
import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { href } from '../paths.js';
import { formatRelative, formatTime, labelOf, shortUrl } from './format.js';

export const Viewing = createContext({ now: 0, formKey: '' });

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';
type Parent<Props = object> = Props & { children?: ComponentChildren };

export function Heading(props: Parent<{ title: string; lead?: ComponentChildren; up?: [string, string] }>): VNode {
  return (
    <header class="heading">
      <div>
        {props.up && (
          <a class="up" href={props.up[1]}>
            ← {props.up[0]}
          </a>
        )}
        <h1 dir="auto">{props.title}</h1>
        {props.lead && <p class="muted">{props.lead}</p>}
      </div>
      {props.children && <div class="actions">{props.children}</div>}
    </header>
  );
}

export function Card({ title, aside, children }: Parent<{ title?: string; aside?: ComponentChildren }>): VNode {
  return (
    <section class="card">
      {title && (
        <header>
          <h2>{title}</h2>
          {aside && <span class="muted">{aside}</span>}
        </header>
      )}
      {children}
    </section>
  );
}

export function Badge({ tone = 'plain', children }: Parent<{ tone?: Tone }>): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

const STATUS_TONES: Record<AdStatus, Tone> = { open: 'good', stale: 'warn', closed: 'plain', expired: 'plain' };

export function Status({ status }: { status: AdStatus }): VNode {
  return <Badge tone={STATUS_TONES[status]}>{labelOf(status)}</Badge>;
}

export function Empty({ title, children }: Parent<{ title: string }>): VNode {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      <p class="muted">{children}</p>
    </div>
  );
}

export function Problem({ children }: Parent): VNode | null {
  return children ? (
    <p class="notice bad" role="alert">
      {children}
    </p>
  ) : null;
}

export function Time({ at }: { at: number | string | null }): VNode {
  const { now } = useContext(Viewing);
  if (at === null) return <span class="muted">never</span>;
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={formatTime(date.getTime())}>
      {formatRelative(date.getTime(), now)}
    </time>
  );
}

/** A link to a source. The address comes from outside, so anything but HTTP stays text. */
export function Outside({ url }: { url: string }): VNode {
  return /^https?:\/\//i.test(url) ? (
    <a class="url" href={url} rel="noreferrer noopener" target="_blank">
      {shortUrl(url)}
    </a>
  ) : (
    <span class="url">{url}</span>
  );
}

/** Every form that changes something, so that none lacks its key. */
export function Form({ action, layout, children }: Parent<{ action: string; layout?: string }>): VNode {
  return (
    <form method="post" action={href(action)} class={layout}>
      <input type="hidden" name="form_key" value={useContext(Viewing).formKey} />
      {children}
    </form>
  );
}

/** A form's buttons, and the way out of it. */
export function Buttons({ back, children }: Parent<{ back: string }>): VNode {
  return (
    <div class="actions">
      {children}
      <a class="button" href={back}>
        Cancel
      </a>
    </div>
  );
}

export function Field({ label, hint, children }: Parent<{ label: string; hint?: string }>): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>
        {label} {hint && <small class="muted">{hint}</small>}
      </span>
      {children}
    </label>
  );
}

export function Tabs({ label, tabs }: { label: string; tabs: [string, string, boolean][] }): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(([name, address, current]) => (
        <a href={address} aria-current={current ? 'true' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== undefined && (
            <div>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export interface Column<Item> {
  name: string;
  cell(item: Item): ComponentChildren;
  kind?: 'number' | 'action';
}

/** On a phone each row becomes a block, with the column names beside its values. */
export function Table<Item>({ items, columns }: { items: readonly Item[]; columns: Column<Item>[] }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ name, kind }) => (
            <th scope="col" class={kind}>
              <span>{name}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr>
            {columns.map(({ name, kind, cell }) => (
              <td data-name={name} class={kind}>
                <div>{cell(item)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function NextPage({ path, query }: { path: string; query: Record<string, string | undefined> }): VNode | null {
  return query.after || query.cursor ? (
    <a class="button more" rel="next" href={href(path, query)}>
      Next page
    </a>
  ) : null;
}

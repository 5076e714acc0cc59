import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import { OwnerRefusal } from './refusal.js';

const MAX_OWNER_BYTES = 128 * 2 ** 20;

const text = v.pipe(v.string(), v.nonEmpty());
const nullable = <Schema extends v.GenericSchema>(schema: Schema): v.NullishSchema<Schema, null> =>
  v.nullish(schema, null);
const list = v.optional(v.array(v.unknown()), []);

// These objects strip what they do not name, so briefs, reports and hold evidence never get past this file.

export const bindingSchema = v.object({
  schema_version: v.literal(1),
  at: nullable(v.string()),
  identity: v.object({
    kind: text,
    value: text,
    cwd: text,
    herdr_env: nullable(v.union([v.string(), v.number(), v.boolean()])),
    pane_id: text,
  }),
  state_path: v.pipe(v.string(), v.startsWith('/'), v.excludes('\0')),
  generation: v.pipe(v.number(), v.integer(), v.minValue(1)),
});

export const placement = {
  pane_id: nullable(v.string()),
  native_session: nullable(
    v.partial(v.object({ source: v.string(), agent: v.string(), kind: v.string(), value: v.string() })),
  ),
};

const member = v.object({
  active: v.boolean(),
  at: nullable(v.string()),
  assignment: v.object({ agent: text, task: nullable(v.string()), ...placement }),
  refinements: v.optional(v.array(v.object(placement)), []),
});

const supervisionSchema = v.object({
  // A remote foreman (version 2) has no pane on this machine.
  binding: nullable(
    v.union([
      bindingSchema,
      v.pipe(
        v.object({ schema_version: v.literal(2) }),
        v.transform(() => null),
      ),
    ]),
  ),
  holds: v.optional(v.array(v.object({ resumed_at: v.optional(v.unknown()) })), []),
  members: v.optional(v.array(member), []),
});

const stateSchema = v.object({ assignments: list, snapshots: list, recovery: v.object({ events: list }) });

const supportedSupervision = v.object({ schema_version: v.literal(1) });
const supportedState = v.object({
  schema_version: v.literal(11),
  recovery: v.object({ schema_version: v.picklist([19, 20]) }),
});

export type OwnerBinding = Omit<v.InferOutput<typeof bindingSchema>, 'schema_version'> & { schema_version: number };
export type Supervision = v.InferOutput<typeof supervisionSchema>;
export type State = v.InferOutput<typeof stateSchema>;
export type Member = Supervision['members'][number];

export const supervisionPathOf = (statePath: string): string => `${statePath}.supervision.json`;

/** A regular file's text, or nothing if it is absent. The last component is not followed. */
export function readText(path: string, maxBytes: number): string | undefined {
  let fd: number | undefined;
  try {
    fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(fd);
    if (stats.isFile() && stats.size <= maxBytes) return new TextDecoder().decode(readFileSync(fd));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
  throw new OwnerRefusal('owner_projection_source_unreadable');
}

export function parseObject(json: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(json);
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  } catch {
    // The parser's own message quotes the file.
  }
  throw new OwnerRefusal('owner_projection_source_invalid');
}

function readVersioned<Schema extends v.GenericSchema>(
  path: string,
  supported: v.GenericSchema,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  const json = readText(path, MAX_OWNER_BYTES);
  if (json === undefined) return undefined;
  const document = parseObject(json);
  if (!v.is(supported, document)) throw new OwnerRefusal('owner_schema_unsupported');
  const result = v.safeParse(schema, document, { abortEarly: true });
  if (!result.success) throw new OwnerRefusal('owner_projection_source_invalid');
  return result.output;
}

export function readSupervision(statePath: string): Supervision | undefined {
  return readVersioned(supervisionPathOf(statePath), supportedSupervision, supervisionSchema);
}

export function readState(statePath: string): State {
  const state = readVersioned(statePath, supportedState, stateSchema);
  if (!state) throw new OwnerRefusal('owner_projection_source_unreadable');
  return state;
}

/** Where a member is now: its last refinement wins over its assignment. */
export function placementOf({ assignment, refinements }: Member): Member['refinements'][number] {
  const last = refinements.at(-1);
  return {
    pane_id: last?.pane_id ?? assignment.pane_id,
    native_session: last?.native_session ?? assignment.native_session,
  };
}

import { BUILT_IN_ADAPTERS } from '@jobcache/adapters';
import type { AdapterId, Lease, Observation } from '@jobcache/observation-schema';
import type { Conduct } from './device.js';

/**
 * A device whose adapters are all at this version, and which hands back a lease for any other. `reads` is how that
 * version's values differ from today's.
 */
export function atVersion(version: string, reads: (fields: Observation['fields']) => void = () => {}): Conduct {
  const asBuiltIn = (lease: Lease): Lease => {
    const { name } = lease.adapter;
    const builtIn = lease.adapter.version === version && BUILT_IN_ADAPTERS.find((adapter) => adapter.name === name);
    return { ...lease, adapter: { name, version: builtIn ? builtIn.version : 'other' } };
  };
  return {
    observation(observation, lease) {
      observation.adapter = lease.adapter;
      if (observation.fields.title) reads(observation.fields);
    },
    async call(call, send) {
      if (call.path === '/v1/sessions') {
        const adapters = (call.body as { adapters: AdapterId[] }).adapters.map(({ name }) => ({ name, version }));
        return send({ ...call, body: { adapters } });
      }
      const reply = await send<{ leases?: Lease[] }>(call);
      return reply.leases ? { ...reply, leases: reply.leases.map(asBuiltIn) } : reply;
    },
  };
}

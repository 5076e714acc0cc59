import { observationOf, type Values } from '@jobcache/cache-kit';
import { DeviceClient } from '@jobcache/device-runtime';
import type { AdapterId, Lease, SubmitResult } from '@jobcache/observation-schema';
import type { PayloadValues } from '@jobcache/payload-vocabulary';
import type { Stage } from './stage.js';

/** An invented ad. These devices fetch nothing, and their own adapter name keeps crawling devices from its task. */
const AD_URL = 'https://jobs.example.com/de/stellen/4711';
const ADAPTER: AdapterId = { name: 'demo', version: '1' };
const AD = { title: 'Pflegefachperson HF', company: 'Muster Klinik AG', workload: { min: 80, max: 100 } };

interface Actor {
  name: string;
  device_id: string;
  /** Takes the next lease, and answers it with this salary. */
  answer(salary: number): Promise<{ lease: Lease; result: SubmitResult & { status: 'accepted' } }>;
}

async function hire({ admin, url }: Stage, name: string): Promise<Actor> {
  const { device_id, token } = await admin.registerDevice(name);
  const client = new DeviceClient({ url, token });
  const { session_id } = await client.openSession([ADAPTER]);
  return {
    name,
    device_id,
    async answer(salary) {
      const [lease] = await client.lease({ session_id, max: 1 });
      if (!lease) throw new Error(`${name} got no lease`);
      const values: Values = {
        ...AD,
        salary: { min: salary, currency: 'CHF', period: 'year' },
        listing_status: 'open',
      };
      const [result] = await client.submit({
        session_id,
        items: [{ lease_id: lease.lease_id, observation: observationOf(AD_URL, values) }],
      });
      if (result?.status !== 'accepted') throw new Error(`${name} was refused: ${result?.error.message}`);
      return { lease, result };
    },
  };
}

/** Three devices, one of which lies about a salary. Every figure shown is read back from the broker. */
export async function showLiar(stage: Stage): Promise<void> {
  const { admin, say } = stage;
  stage.heading('Three devices, one of which lies');
  const [first, second, liar] = [
    await hire(stage, 'honest-1'),
    await hire(stage, 'honest-2'),
    await hire(stage, 'liar'),
  ];

  async function turn(actor: Actor, salary: number, story: (lease: Lease) => string, enqueue = true): Promise<void> {
    if (enqueue) await admin.enqueue({ urls: [AD_URL], adapter: ADAPTER });
    const { lease, result } = await actor.answer(salary);
    const { payload } = await admin.call<{ payload: PayloadValues }>('GET', `/v1/ads/${result.ad_id}`);
    say(
      result.outcome,
      `${`${actor.name} ${story(lease)}`.padEnd(62)} cache: CHF ${payload.salary.min?.toLocaleString('en')}`,
    );
  }
  await turn(first, 82_000, () => `reads "${AD.title}"`);
  await turn(second, 82_000, () => 'sees the same: hashes match, no payload is written');
  await turn(liar, 150_000, () => 'claims another salary: the last value wins, for now');
  await turn(
    second,
    82_000,
    ({ kind, verification }) => `is leased a ${kind} for ${verification?.fields.map(({ field }) => field)}`,
    false,
  );

  for (const [index, { name, device_id }] of [first, second, liar].entries()) {
    const trust = await admin.getDevice(device_id);
    const counts = `agreed ${trust.success_count}, conflicts ${trust.conflict_count}, won ${trust.verification_win_count}, lost ${trust.verification_loss_count}`;
    say(index === 0 ? 'trust' : '', `${name.padEnd(9)} ${trust.trust_score.toFixed(3)}  ${counts}`);
  }
}

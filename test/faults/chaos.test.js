import { describe, expect, test } from 'vitest';
import { postgresBin } from '../support/postgres.js';
import { useRig } from './rig.js';
import { Storm, STORM_TIMEOUT_MS } from './storm.js';

describe.skipIf(!postgresBin)('two instances on one PostgreSQL', () => {
  const rig = useRig({}, {});

  test(
    'issue one invoice a sale while one is killed, one is frozen and the database crashes',
    async () => {
      const [api] = await rig.site.newTenant();
      const instances = [...rig.site.instances];
      const storm = new Storm(2400, (index) => api.at(instances[index].url));
      await storm.run([
        [0.15, () => instances[0].kill()],
        [0.25, async () => ([instances[0]] = await rig.site.start({}))],
        [0.4, () => process.kill(instances[1].pid, 'SIGSTOP')],
        [0.5, () => process.kill(instances[1].pid, 'SIGCONT')],
        [0.7, () => rig.cluster.crash().then(rig.cluster.start)],
      ]);
      expect(storm.setbacks).toBeGreaterThan(0);
      await storm.expectExactlyOnce();
      for (const { url } of instances) await api.at(url).issue();
    },
    STORM_TIMEOUT_MS,
  );
});

// Runs the flow in Node-RED's runtime, with no editor, and prints the seconds from its first request to its last save.
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import * as job from './job.js';

const node = (id, type, next, settings) => ({ id, type, z: 'flow', x: 0, y: 0, wires: [[next]], ...settings });
const flow = [
  { id: 'flow', type: 'tab' },
  node('start', 'inject', 'build', { props: [{ p: 'day', v: job.from, vt: 'str' }], once: true, onceDelay: 0.5 }),
  node('build', 'function', 'request', {
    outputs: 1,
    func: `const { job, begin } = global.get('bench');
      begin();
      return { day: msg.day, headers: { ...job.headers }, payload: job.envelope(msg.day) };`
  }),
  node('request', 'http request', 'xml', { method: 'POST', ret: 'txt', url: job.url, persist: true }),
  node('xml', 'xml', 'save', { property: 'payload' }),
  node('save', 'function', 'build', {
    outputs: 1,
    func: `const { job, end } = global.get('bench');
      const [body] = msg.payload['soap:Envelope']['soap:Body'];
      const [data] = body.GetCursOnDateXMLResponse[0].GetCursOnDateXMLResult[0].ValuteData;
      const quotes = data.ValuteCursOnDate.map((row) => ({ VchCode: row.VchCode[0], Vnom: row.Vnom[0], Vcurs: row.Vcurs[0] }));
      job.saveDay(msg.day, data.$.OnDate, quotes);
      return msg.day < job.to ? { day: job.nextDay(msg.day) } : end();`
  })
];

let started;
const bench = {
  job,
  begin: () => (started ??= performance.now()),
  end() {
    console.log((performance.now() - started) / 1000);
    process.exit();
  }
};

const userDir = dirname(job.file);
writeFileSync(join(userDir, 'flows.json'), JSON.stringify(flow));
const RED = job.require('node-red');
RED.init(createServer(), {
  userDir,
  flowFile: 'flows.json',
  httpAdminRoot: false,
  httpNodeRoot: false,
  credentialSecret: false,
  telemetry: { enabled: false },
  logging: { console: { level: 'error' } },
  functionGlobalContext: { bench }
});
await RED.start();

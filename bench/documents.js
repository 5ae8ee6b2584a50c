// Documents per CPU-second, beside two other libraries. einmal draws the whole PDF; the others only embed their XML
// in a finished one, and get the cheapest there is: one empty page.
import { setImmediate } from 'node:timers/promises';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { render } from '../dist/src/documents/render.js';
import { invoice, manyLines } from '../test/documents/samples.js';
import { installPeers } from './documents-peers.js';

const WARM_UP_SECONDS = 1.5;
const SECONDS = 2;
const TARGETS = { xml: 10, pdf: 2 };

async function perCpuSecond(work, seconds) {
  const start = process.cpuUsage();
  for (let count = 1; ; count++) {
    await work();
    await setImmediate();
    const { user, system } = process.cpuUsage(start);
    if (user + system >= seconds * 1e6) return (count * 1e6) / (user + system);
  }
}

const einmal = (document) => ({ xml: () => render(document, 'zugferd'), pdf: () => render(document, 'pdf') });
const libraries = { einmal, ...installPeers() };
const emptyPage = new PDFDocument();
emptyPage.end();
const finishedPdf = await buffer(emptyPage);

const results = {};
for (const kind of ['xml', 'pdf']) {
  for (const lineCount of [3, 200]) {
    const document = invoice({ lines: manyLines(lineCount), dueDate: '2026-05-16' });
    const rates = {};
    for (const [name, prepare] of Object.entries(libraries)) {
      const work = prepare(document, finishedPdf)[kind];
      if (kind === 'xml' && !String(await work()).includes(document.lines.at(-1).name)) {
        throw new Error(`${name} left out a line.`);
      }
      await perCpuSecond(work, WARM_UP_SECONDS);
      rates[name] = Number((await perCpuSecond(work, SECONDS)).toFixed(1));
    }
    const { einmal: own, ...peers } = rates;
    const factor = Number((own / Math.max(...Object.values(peers))).toFixed(1));
    results[`${kind.toUpperCase()}, ${lineCount} lines`] = { ...rates, 'x faster peer': factor, target: TARGETS[kind] };
  }
}
console.log('Documents per CPU-second');
console.table(results);

// Documents per CPU-second, beside two other libraries. einmal draws the whole PDF; the others only embed their XML
// in a finished one, and get the cheapest there is: one empty page.
import { setImmediate } from 'node:timers/promises';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { fileOf, invoice, manyLines } from '../test/documents/samples.js';
import { installPeers } from './documents-peers.js';
import { figure, heading, times, whole } from './support/report.js';

const WARM_UP_SECONDS = 1.5;
const SECONDS = 2;
const TARGETS = { xml: 10, pdf: 3 };

async function perCpuSecond(work, seconds) {
  const start = process.cpuUsage();
  for (let count = 1; ; count++) {
    await work();
    await setImmediate();
    const { user, system } = process.cpuUsage(start);
    if (user + system >= seconds * 1e6) return (count * 1e6) / (user + system);
  }
}

const einmal = (document) => ({ xml: () => fileOf(document, 'zugferd'), pdf: () => fileOf(document, 'pdf') });
const libraries = { einmal, ...installPeers() };
const emptyPage = new PDFDocument();
emptyPage.end();
const finishedPdf = await buffer(emptyPage);

heading('Documents per CPU-second');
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
      rates[name] = await perCpuSecond(work, SECONDS);
    }
    const { einmal: own, ...peers } = rates;
    const factor = own / Math.max(...Object.values(peers));
    const shown = `${whole(own)}, ${times(factor)} the faster peer`;
    figure(`${kind.toUpperCase()}, ${lineCount} lines`, shown, `at least ${TARGETS[kind]}x`, factor >= TARGETS[kind]);
    for (const [name, rate] of Object.entries(peers)) figure(`  ${name}`, whole(rate));
  }
}

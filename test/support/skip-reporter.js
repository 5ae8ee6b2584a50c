const NEEDS = `These need more than Node: PostgreSQL, Java, veraPDF, Poppler, LibreOffice, Chromium, strace, the right to mount,
the rule files in ../shared, or CI=true. The condition stands beside each test, and .ci/run installs the programs.`;

/** Names what was skipped, where Vitest gives only a count. */
export class SkipReporter {
  onTestRunEnd(modules) {
    const skipped = modules
      .flatMap((module) => [...module.children.allTests('skipped')])
      .map(({ module, parent, name }) => `SKIPPED ${module.relativeModuleId}: ${parent.name ?? name}`);
    if (skipped.length > 0) console.warn(`${[...new Set(skipped)].sort().join('\n')}\n\n${NEEDS}\n`);
  }
}

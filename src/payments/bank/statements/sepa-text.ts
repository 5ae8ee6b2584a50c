import type { Details } from './transaction.js';
import { idOf, tidy } from './values.js';

/** The labels with which German banks pack SEPA's fields into one text. */
const LABEL = /(EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|PURP|IBAN|BIC)\+/;
/** Some banks repeat these fields after the payer's words. */
const APPENDIX = / (?:EREF|MREF|CRED|IBAN|TAN|End-to-End-Ref\.|Mandatsref): /;
const RETURN = /r(?:ue|ü|u)ck(?:lastschr|belastung)|lastschr.{0,6}(?:retoure|r(?:ue|ü|u)ckgabe)|retoure.{0,8}lastschr/i;

export function speaksOfReturn(text = ''): true | undefined {
  return RETURN.test(text) || undefined;
}

/** Takes the payer's own words out of a text that holds other fields too. */
export function unpacked(packed = ''): { text: string; original?: string } & Pick<Details, 'endToEndId' | 'mandateId'> {
  const [before = '', ...parts] = packed.split(LABEL);
  const fields = new Map<string, string>();
  for (let index = 0; index < parts.length; index += 2) fields.getOrInsert(parts[index]!, parts[index + 1]!);
  const words = `${before} ${fields.get('SVWZ') ?? ''}`;
  return {
    text: tidy(words.split(APPENDIX, 1)[0]) ?? '',
    endToEndId: idOf(fields.get('EREF') ?? / (?:EREF|End-to-End-Ref\.): (.+?)(?= \S+: |$)/.exec(words)?.[1]),
    mandateId: idOf(fields.get('MREF') ?? / (?:MREF|Mandatsref): (\S+)/.exec(words)?.[1]),
    original: /^\s*(\d{1,9},\d\d)/.exec(fields.get('OAMT') ?? '')?.[1],
  };
}

import anyAscii from 'any-ascii';
import { plain } from '../statements/values.js';

const FILLERS = new Set(
  'GMBH MBH AG UG KG OHG GBR EK EV CO SE LTD INC LLC BV HAFTUNGSBESCHRANKT UND AND HERR FRAU DR PROF FIRMA FA'.split(
    ' ',
  ),
);

function wordsOf(name: string): string[] {
  return anyAscii(name)
    .split(/[^A-Za-z0-9]+/)
    .map((word) => plain(word))
    .filter((word) => word && !FILLERS.has(word));
}

/**
 * Tells whether a payer is the recipient of an invoice: "MUSTER, E." and "Erika und Hans Muster" are Erika Muster, and
 * "Erika Schmidt" is not. Where the bank gives no name, it is looked for in the text.
 */
export function payerTest(partyName: string | undefined, text: string) {
  let payer: string[] | undefined;
  return (recipientName: string | null): boolean => {
    if (!recipientName) return false;
    if (recipientName === partyName) return true;
    payer ??= wordsOf(partyName ?? text);
    const recipient = wordsOf(recipientName);
    if (recipient.length === 0) return false;
    if (!partyName) return recipient.every((word) => payer!.includes(word));
    // Banks put blanks into long names, and cut them off.
    const [short = '', long = ''] = [payer.join(''), recipient.join('')].sort((a, b) => a.length - b.length);
    if (short === long || (short.length >= 22 && !/\d$/.test(short) && long.startsWith(short))) return true;
    return isWithin(payer, recipient) || isWithin(recipient, payer);
  };
}

function isWithin(words: string[], others: string[]): boolean {
  const isInitial = (word: string) => /^[A-Z]$/.test(word) && others.some((other) => other.startsWith(word));
  return (
    words.every((word) => others.includes(word) || isInitial(word)) &&
    words.some((word) => word.length > 2 && others.includes(word))
  );
}

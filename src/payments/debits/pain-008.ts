import anyAscii from 'any-ascii';
import { group, leaf, xmlDocument } from '../../documents/xml/xml.js';
import type { Day } from '../../domain/calendar.js';
import { setOf } from '../../domain/codes.js';
import { formatDecimal } from '../../domain/money.js';
import type { DirectDebit } from '../../domain/particulars.js';

export interface Creditor {
  name: string;
  iban: string;
  bic?: string;
  creditorId: string;
}

export interface Debtor extends DirectDebit {
  name: string;
  city?: string;
  country: string;
}

interface Run {
  id: string;
  createdAt: Date;
  collectOn: Day;
  sumCents: number;
  creditor: Creditor;
}

interface Collection {
  id: string;
  number: string;
  amountCents: number;
  debtor: Debtor;
}

/** A debit from an account outside the EEA must carry the debtor's address. */
const EEA = setOf('AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK');
const UMLAUTS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', Ä: 'Ae', Ö: 'Oe', Ü: 'Ue', '&': '+' };

/** SEPA's ids hold 35 characters, so ours travel without their hyphens. */
export const sepaIdOf = (id: string) => id.replaceAll('-', '');

export function idOfSepaId(sepaId = ''): string | undefined {
  const parts = /^(\w{8})(\w{4})(\w{4})(\w{4})(\w{12})$/.exec(sepaId.replaceAll(' ', '').toLowerCase());
  return parts && /^[0-9a-f]+$/.test(parts[0]) ? parts.slice(1).join('-') : undefined;
}

/** In the characters that every SEPA bank takes. */
function sepaText(text: string, limit: number): string {
  const latin = anyAscii(text.replace(/[äöüÄÖÜ&]/g, (character) => UMLAUTS[character]!));
  return (
    latin
      .replace(/[^A-Za-z0-9/?:().,'+-]+/g, ' ')
      .trim()
      .slice(0, limit) || '-'
  );
}

const account = (name: string, iban: string) => group(name, group('Id', leaf('IBAN', iban)));
const agent = (name: string, bic?: string) =>
  group(name, group('FinInstnId', bic ? leaf('BICFI', bic) : group('Othr', leaf('Id', 'NOTPROVIDED'))));

/** One batch of CORE debits. They are all RCUR, which may also be a mandate's first. */
export function pain008(run: Run, collections: Collection[]): string {
  const { creditor } = run;
  const name = leaf('Nm', sepaText(creditor.name, 70));
  const totals = [leaf('NbOfTxs', String(collections.length)), leaf('CtrlSum', formatDecimal(run.sumCents, 'EUR'))];
  const scheme = group('Othr', leaf('Id', creditor.creditorId), group('SchmeNm', leaf('Prtry', 'SEPA')));
  return xmlDocument(
    'Document',
    { xmlns: 'urn:iso:std:iso:20022:tech:xsd:pain.008.001.08' },
    group(
      'CstmrDrctDbtInitn',
      group(
        'GrpHdr',
        leaf('MsgId', sepaIdOf(run.id)),
        leaf('CreDtTm', run.createdAt.toISOString()),
        totals,
        group('InitgPty', name),
      ),
      group(
        'PmtInf',
        leaf('PmtInfId', sepaIdOf(run.id)),
        leaf('PmtMtd', 'DD'),
        totals,
        group(
          'PmtTpInf',
          group('SvcLvl', leaf('Cd', 'SEPA')),
          group('LclInstrm', leaf('Cd', 'CORE')),
          leaf('SeqTp', 'RCUR'),
        ),
        leaf('ReqdColltnDt', run.collectOn),
        group('Cdtr', name),
        account('CdtrAcct', creditor.iban),
        agent('CdtrAgt', creditor.bic),
        leaf('ChrgBr', 'SLEV'),
        group('CdtrSchmeId', group('Id', group('PrvtId', scheme))),
        collections.map(transactionOf),
      ),
    ),
  );
}

function transactionOf({ id, number, amountCents, debtor }: Collection) {
  const { city, country, iban } = debtor;
  const address =
    city && !EEA.has(iban.slice(0, 2)) && group('PstlAdr', leaf('TwnNm', sepaText(city, 35)), leaf('Ctry', country));
  return group(
    'DrctDbtTxInf',
    group('PmtId', leaf('EndToEndId', sepaIdOf(id))),
    leaf('InstdAmt', formatDecimal(amountCents, 'EUR'), 'Ccy', 'EUR'),
    group('DrctDbtTx', group('MndtRltdInf', leaf('MndtId', debtor.mandateId), leaf('DtOfSgntr', debtor.signedOn))),
    agent('DbtrAgt'),
    group('Dbtr', leaf('Nm', sepaText(debtor.name, 70)), address),
    account('DbtrAcct', iban),
    group('RmtInf', leaf('Ustrd', sepaText(`Rechnung ${number}`, 140))),
  );
}

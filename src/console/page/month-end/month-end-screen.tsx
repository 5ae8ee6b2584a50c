import { useState } from 'react';
import { addDays, type Day } from '../../../domain/calendar.js';
import { t } from '../core/language.js';
import { addMonths, monthName, periodOf, quarterName, quarterOf, type Month } from '../core/months.js';
import { addressOf, type Place } from '../core/router.js';
import { useSession } from '../core/session.js';
import { recall, remember } from '../core/storage.js';
import { DialogButton } from '../ui/dialog.js';
import { Choices, Screen, Stepper } from '../ui/layout.js';
import { Bridge } from './bridge.js';
import { BankStep, DuplicatesStep, NumbersStep, ShopsStep } from './check-steps.js';
import { ClosingStep } from './closing-step.js';
import { DatevStep } from './datev-step.js';
import { Files } from './files.js';
import { EcSalesList, OssReturn, VatReturn } from './returns.js';
import { TaxStep } from './tax-step.js';

type Span = 'month' | 'quarter' | 'year';

/** The month that was asked for, or else the first that is over and not yet closed, or else the last. */
function monthOf(wanted = '', closedThrough: Day | null, today: Day): Month {
  if (/^[12]\d{3}-(0[1-9]|1[0-2])$/.test(wanted)) return wanted;
  const last = addMonths(today.slice(0, 7), -1);
  const firstOpen = closedThrough ? addDays(closedThrough, 1).slice(0, 7) : last;
  return firstOpen < last ? firstOpen : last;
}

/** A period around the month, which this browser remembers: a seller files monthly or quarterly for years. */
function useSpan(name: string, month: Month, spans: Span[]) {
  const storedAs = `span:${useSession().tenant.id}:${name}`;
  const [span, setSpan] = useState(recall<Span>(storedAs) ?? spans[0]!);
  const year = month.slice(0, 4);
  const all = {
    month: { period: periodOf(month), periodTitle: monthName(month), text: t('Monat', 'Month') },
    quarter: { period: quarterOf(month), periodTitle: quarterName(month), text: t('Quartal', 'Quarter') },
    year: { period: periodOf(`${year}-01`, 12), periodTitle: year, text: t('Jahr', 'Year') },
  };
  function choose(chosen: Span) {
    remember(storedAs, chosen);
    setSpan(chosen);
  }
  const actions = spans.length > 1 && (
    <Choices
      label={t('Zeitraum', 'Period')}
      value={span}
      onChange={choose}
      options={spans.map((one) => [one, all[one].text])}
    />
  );
  return { period: all[span].period, periodTitle: all[span].periodTitle, actions };
}

export default function MonthEndScreen({ query }: Place) {
  const { closedThrough, today } = useSession();
  // Closing a month must not turn the page to the next.
  const [month] = useState(() => monthOf(query.month, closedThrough, today));
  const period = periodOf(month);
  const vat = useSpan('vat', month, ['month', 'quarter']);
  const ecSales = useSpan('ec-sales', month, ['quarter', 'month']);
  const oss = useSpan('oss', month, ['quarter']);
  const files = useSpan('files', month, ['month', 'quarter', 'year']);
  const linkTo = (other: Month): [string, string] => [
    monthName(other, { month: 'long' }),
    addressOf('month-end', { month: other }),
  ];
  return (
    <Screen
      title={`${t('Abschluss', 'Month-end')} ${monthName(month)}`}
      actions={<Stepper previous={linkTo(addMonths(month, -1))} next={linkTo(addMonths(month, 1))} />}
    >
      <ol className="steps">
        <NumbersStep period={period} />
        <DuplicatesStep period={period} />
        <ShopsStep period={period} />
        <BankStep period={period} />
        <ClosingStep through={period.to} />
        <TaxStep report="vat" {...vat} figures={VatReturn}>
          <DialogButton dialog={<Bridge period={vat.period} />}>
            {t('Vom Journal zur Voranmeldung', 'From the journal to the return')}
          </DialogButton>
        </TaxStep>
        <TaxStep report="ec-sales" {...ecSales} figures={EcSalesList} isOptional />
        <TaxStep report="oss" {...oss} figures={OssReturn} isOptional />
        <DatevStep period={period} />
      </ol>
      <Files period={files.period} actions={files.actions} />
    </Screen>
  );
}

import { addDays } from '../../../domain/calendar.js';
import { stepper } from '../controls.js';
import { h, heading, type Child } from '../dom.js';
import { filesCard } from '../files.js';
import { t } from '../language.js';
import { addMonths, monthName, periodOf, type Month } from '../months.js';
import { addressOf, type Context } from '../screen.js';
import { checkDuplicates, checkNumbers, checkStripe, offerVerification } from './checks.js';
import { closing } from './closing.js';
import { datev } from './datev.js';
import { vatFigures } from './vat-figures.js';
import { Step } from './step.js';

/** The month that was asked for, or else the first that is over and not yet closed, or else the last. */
function monthOf({ query, closedThrough, today }: Context): Month {
  const wanted = query.get('month') ?? '';
  if (/^[12]\d{3}-(0[1-9]|1[0-2])$/.test(wanted)) return wanted;
  const last = addMonths(today.slice(0, 7), -1);
  const firstOpen = closedThrough ? addDays(closedThrough, 1).slice(0, 7) : last;
  return firstOpen < last ? firstOpen : last;
}

export function monthEndScreen(context: Context): Child {
  const month = monthOf(context);
  const period = periodOf(month);
  const linkTo = (other: Month): [string, string] => [
    monthName(other, { month: 'long' }),
    addressOf('month-end', { month: other }),
  ];
  const verification = new Step(t('Unveränderte Belege', 'Unchanged documents'), offerVerification);
  // A document may have come in between looking at the steps and closing.
  const onClosed = () => steps.filter((step) => step !== verification).forEach((step) => step.refresh());
  const steps: Step[] = [
    new Step(t('Lückenlose Nummern', 'Gapless numbers'), () => checkNumbers(period)),
    new Step(t('Doppelte Rechnungen', 'Duplicate invoices'), () => checkDuplicates(period)),
    new Step(t('Abgleich mit Stripe', 'Reconciliation with Stripe'), () => checkStripe(period)),
    verification,
    new Step(t('Umsatzsteuer', 'VAT'), () => vatFigures(period, context)),
    new Step(t('DATEV-Export', 'DATEV export'), (step) => datev(period, context, step)),
    new Step(t('Abschluss', 'Closing'), () => closing(period.to, context, onClosed)),
  ];
  return [
    heading(
      `${t('Monatsabschluss', 'Month-end')} ${monthName(month)}`,
      context.settings.seller.name,
      stepper(linkTo(addMonths(month, -1)), linkTo(addMonths(month, 1))),
    ),
    h('ol', 'stack steps', ...steps.map(({ element }) => element)),
    filesCard(period, context.today),
  ];
}

import { Check, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../core/language.js';
import type { Tone } from '../ui/layout.js';

interface Props {
  title: string;
  /** `good` ticks the step off. */
  tone?: Tone | false;
  actions?: ReactNode;
  children: ReactNode;
}

export function Step({ title, tone, actions, children }: Props) {
  const isFaulty = tone === 'warning' || tone === 'bad';
  return (
    <li className={`step ${tone || 'neutral'}`}>
      <span className="mark">
        {tone === 'good' && <Check role="img" aria-label={t('erledigt', 'done')} />}
        {isFaulty && <TriangleAlert role="img" aria-label={t('offen', 'needs attention')} />}
      </span>
      <section className="card" aria-label={title}>
        <header className="heading">
          <h2>{title}</h2>
          {actions && <div className="row">{actions}</div>}
        </header>
        {children}
      </section>
    </li>
  );
}

import {
  ChevronLeft,
  ChevronRight,
  CircleAlert,
  CircleCheck,
  Info,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { addressOf, returnTo } from '../core/router.js';
import { LinkButton } from './button.js';

export type Tone = 'good' | 'neutral' | 'warning' | 'bad';

interface Titled {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A screen. Its heading takes the focus, so that a screen reader announces it and Tab goes on from there. */
export function Screen({ title, about, actions, back, children }: Titled & { back?: [label: string, href: string] }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => void (document.title = `${title} · einmal`), [title]);
  useEffect(() => {
    if (!document.activeElement?.closest('main')) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div className="screen">
      <header className="heading">
        <div>
          {back && (
            <a className="back" href={back[1]} onClick={(event) => returnTo(back[1], event)}>
              <ChevronLeft aria-hidden />
              {back[0]}
            </a>
          )}
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {about && <p className="quiet">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Card({ title, about, actions, children }: Partial<Titled>) {
  return (
    <section className="card" aria-label={title}>
      {title && (
        <header className="heading">
          <div>
            <h2>{title}</h2>
            {about && <p className="quiet">{about}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}

const ICONS = { good: CircleCheck, neutral: Info, warning: TriangleAlert, bad: CircleAlert };

export function Notice({ tone, actions, children }: { tone: Tone; actions?: ReactNode; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon aria-hidden />
      <div>{children}</div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export const Badge = ({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) => (
  <span className={`badge ${tone}`}>{children}</span>
);

/** Stands where a list would, and says what to do next. */
export function Empty({ icon: Icon, title, about, actions }: Titled & { icon: LucideIcon }) {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <strong>{title}</strong>
      {about && <p className="quiet">{about}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** Names and values. A pair without a value is left out. */
export function Facts({ of }: { of: [name: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {of
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

interface ChoicesProps<Value> {
  label: string;
  options: [Value, string][];
  value: Value;
  onChange: (value: Value) => void;
}

export function Choices<Value>({ label, options, value, onChange }: ChoicesProps<Value>) {
  return (
    <div className="choices" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

type Step = [label: string, href: string];

export function Stepper({ previous, next }: { previous: Step; next: Step }) {
  return (
    <>
      <LinkButton icon={ChevronLeft} href={previous[1]}>
        {previous[0]}
      </LinkButton>
      <LinkButton href={next[1]}>
        {next[0]}
        <ChevronRight aria-hidden />
      </LinkButton>
    </>
  );
}

/** Holds what few people need. A form opens it when a field inside is at fault. */
export function More({ title, open, children }: { title: string; open?: boolean; children: ReactNode }) {
  // Only the first value counts, or it would snap shut while its last field is emptied.
  const wasOpen = useRef(open);
  return (
    <details className="more" open={wasOpen.current}>
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}

/** Links to the screens of one area, by their paths. */
export function Tabs({
  label,
  tabs,
  current,
}: {
  label: string;
  tabs: [path: string, text: string][];
  current: string;
}) {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(([path, text]) => (
        <a key={path} href={addressOf(path)} aria-current={path === current ? 'page' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

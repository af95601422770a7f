import { Fragment, type ReactNode } from 'react';

/** `children` follow the title; `actions` sit at the right. */
export function ScreenHeader({
  title,
  children,
  actions,
}: {
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}) {
  return (
    <div className="screen-header">
      <h1>{title}</h1>
      <div className="row grow">{children}</div>
      <div className="row">{actions}</div>
    </div>
  );
}

/** The padded, scrolling part of a screen that is not a table. */
export function ScreenBody({ children }: { children: ReactNode }) {
  return <div className="screen-body">{children}</div>;
}

export function Card({
  title,
  aside,
  className = '',
  children,
}: {
  title: string;
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}) {
  return (
    <section className={`card ${className}`} aria-label={title}>
      <header className="row">
        <h2 className="grow">{title}</h2>
        {aside && <div className="row muted small">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

/** Names and values. Entries without a value are left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  const known = facts.filter(
    ([, value]) => value !== null && value !== undefined && value !== false && value !== '',
  );
  return (
    <dl className="facts">
      {known.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

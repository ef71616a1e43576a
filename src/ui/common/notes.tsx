import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** Fills a panel that has nothing else to show. */
export function Empty({ children }: { readonly children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

export function Warning({ children }: { readonly children: ReactNode }) {
  return (
    <p className="warning-box">
      <TriangleAlert className="warn" size={14} />
      <span>{children}</span>
    </p>
  );
}

/** Says what kind of figure stands beside it. */
export function Counted({ children }: { readonly children?: ReactNode }) {
  return (
    <span className="provenance" title="Counted: exact, from the capture and its replay">
      {children ? <>{children} · counted</> : 'counted'}
    </span>
  );
}

/** Appears only when the wait is long enough to notice. */
export function Busy({ children }: { readonly children: ReactNode }) {
  return (
    <span className="busy" role="status">
      <span className="spinner" />
      {children}
    </span>
  );
}

export function Bar({ share }: { readonly share: number }) {
  return <span className="bar">{share > 0 && <span style={{ width: `${100 * share}%` }} />}</span>;
}

/** Within dim text, brings out the part of a name such as `Crate · MeshStandardMaterial` that tells draws apart. */
export function DrawName({ name }: { readonly name: string }) {
  const [first] = name.split(' · ', 1);
  return (
    <>
      <span className="bright">{first}</span>
      {name.slice(first.length)}
    </>
  );
}

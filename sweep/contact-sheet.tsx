import { renderToStaticMarkup } from 'react-dom/server';
import { fileOf, isFailure, OUTCOMES, PICTURES, summarise, type Attempt, type PageResult } from './results.ts';

const STYLE = `
  body { margin: 24px; background: #16181d; color: #d8dbe2; font: 14px/1.4 system-ui, sans-serif }
  a { color: #8ab4ff }
  .cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(560px, 1fr)); gap: 12px }
  article { padding: 12px; background: #20232b; border-radius: 6px; overflow-wrap: anywhere }
  h3, p, figure { margin: 0 0 6px; font-size: inherit }
  div { display: grid; grid-template-columns: repeat(3, 1fr); gap: 6px }
  img { width: 100%; aspect-ratio: 16 / 9; object-fit: contain; image-rendering: pixelated; background: #000 }
  figcaption { color: #9096a3; font-size: 12px }`;

function linkTo(...file: Parameters<typeof fileOf>): string {
  return fileOf(...file)
    .split('/')
    .map(encodeURIComponent)
    .join('/');
}

function AttemptView({ page, attempt: { gpu, outcome, notes, hasPictures } }: { page: string; attempt: Attempt }) {
  return (
    <>
      <p>
        <b>{`On ${gpu}: ${outcome}.`}</b> {notes.join(' ')}{' '}
        {hasPictures && isFailure(outcome) && <a href={linkTo(page, gpu, 'capture')}>Capture</a>}
      </p>
      {hasPictures && (
        <div>
          {PICTURES.map((picture) => (
            <figure key={picture}>
              <a href={linkTo(page, gpu, picture)}>
                <img src={linkTo(page, gpu, picture)} alt={picture} loading="lazy" />
              </a>
              <figcaption>{picture}</figcaption>
            </figure>
          ))}
        </div>
      )}
    </>
  );
}

/** A page of static HTML, with the failures first. */
export function contactSheet(title: string, results: readonly PageResult[]): string {
  const groups = OUTCOMES.toSorted((a, b) => Number(isFailure(b)) - Number(isFailure(a)))
    .map((outcome) => ({ outcome, members: results.filter((result) => result.outcome === outcome) }))
    .filter(({ members }) => members.length > 0);
  const sheet = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <title>{title}</title>
        <style>{STYLE}</style>
      </head>
      <body>
        <h1>{title}</h1>
        <p>{summarise(results).join(' · ')}</p>
        <p>In a difference, red is beyond what verify allows a pixel, and blue is within it.</p>
        {groups.map(({ outcome, members }) => (
          <section key={outcome}>
            <h2>{`${outcome} (${members.length})`}</h2>
            <section className="cards">
              {members.map(({ page, attempts }) => (
                <article key={page}>
                  <h3>{page}</h3>
                  {attempts.map((attempt) => (
                    <AttemptView key={attempt.gpu} page={page} attempt={attempt} />
                  ))}
                </article>
              ))}
            </section>
          </section>
        ))}
      </body>
    </html>
  );
  return `<!doctype html>${renderToStaticMarkup(sheet)}`;
}

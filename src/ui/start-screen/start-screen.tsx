import './start-screen.css';
import { Play } from 'lucide-react';
import logo from '../common/logo.svg';
import { OpenButton } from '../opening/open-button.tsx';
import { openSample } from '../store/opening.ts';

const FROM_TERMINAL = `drawback capture http://localhost:5173 \\
  -o frame.drawback
drawback frame.drawback`;

const FROM_CODE = `import { downloadCapture } from 'drawback/recorder';

button.onclick = () => downloadCapture();`;

export function StartScreen() {
  return (
    <main className="start-screen">
      <h1>
        <img src={logo} alt="" width={40} height={40} />
        Drawback
      </h1>
      <p className="tagline">
        Step through a WebGL frame draw by draw, inspect everything that it used, and try what would make it cheaper.
      </p>
      <div className="start-actions">
        <button className="primary" onClick={openSample}>
          <Play size={14} />
          Open the sample
        </button>
        <OpenButton>Open a capture…</OpenButton>
        <span className="dim">or drop a file here. It stays on this machine.</span>
      </div>
      <h2>Record your own app</h2>
      <div className="recipes">
        <section>
          <h3>From the terminal</h3>
          <p className="dim">Records any page or HTML file in your Chrome, with no change to its code.</p>
          <pre>{FROM_TERMINAL}</pre>
        </section>
        <section>
          <h3>From your code</h3>
          <p className="dim">
            Import it before the app calls <code>getContext</code>. The call saves the next frame.
          </p>
          <pre>{FROM_CODE}</pre>
        </section>
      </div>
    </main>
  );
}

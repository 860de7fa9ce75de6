// Runs in an HTML layer before any of its own scripts. It puts the film's clock in place of the real one, and plays the
// film's cues a frame at a time, so that the page at a frame depends on nothing but those.
/* exported direct */

/**
 * @typedef {{frame: number, does: string, of?: string, text?: string, name?: string, on?: boolean, at?: number[],
 *   down?: boolean, row?: number, seconds?: number}} Cue
 * @typedef {{fps: number, width: number, height: number, left: number, top: number, cues: Cue[]}} Setting
 */

/** Timers, dates and chance. `runTo` says whether any callback ran. */
function takeTheClock() {
  const EPOCH = Date.UTC(2030, 0, 1, 9, 41);
  /** @type {Map<number, {due: number, every?: number, run: () => void}>} */
  const timers = new Map();
  /** @type {Map<number, FrameRequestCallback>} */
  const painters = new Map();
  let [now, lastId, chance] = [0, 0, 1];

  /** @param {boolean} repeats */
  const timer = repeats => (/** @type {Function} */ run, delay = 0, /** @type {unknown[]} */ ...rest) => {
    const wait = Math.max(Number(delay) || 0, 1);
    timers.set(++lastId, {due: now + wait, every: repeats ? wait : undefined, run: () => run(...rest)});
    return lastId;
  };
  const cancel = (/** @type {number} */ id) => void (timers.delete(id) || painters.delete(id));
  Object.assign(globalThis, {
    setTimeout: timer(false),
    setInterval: timer(true),
    requestIdleCallback: (/** @type {Function} */ run) => timer(false)(run, 0, {timeRemaining: () => 50}),
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ run) => (painters.set(++lastId, run), lastId),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelIdleCallback: cancel,
    cancelAnimationFrame: cancel,
    RTCPeerConnection: undefined,
    webkitRTCPeerConnection: undefined,
    Date: new Proxy(Date, {
      construct: (real, given, target) => Reflect.construct(real, given.length ? given : [EPOCH + now], target),
      apply: real => new real(EPOCH + now).toString(),
    }),
  });
  Date.now = () => Math.floor(EPOCH + now);
  performance.now = () => now;
  Math.random = () => (chance = (chance * 48271) % 2147483647) / 2147483647;

  /** @param {() => void} run */
  async function attempt(run) {
    try {
      run();
    } catch (error) {
      reportError(error);
    }
    for (let turn = 0; turn < 8; ++turn) await null; // What the callback has resolved goes on before the clock does.
  }

  /** @param {number} until */
  async function runTo(until) {
    let ran = painters.size > 0;
    for (;;) {
      const [id, next] = [...timers].reduce((a, b) => (b[1].due < a[1].due ? b : a), [0, {due: Infinity, run() {}}]);
      if (next.due > until + 1e-6) break;
      [now, ran] = [next.due, true];
      if (next.every) next.due += next.every;
      else timers.delete(id);
      await attempt(next.run);
    }
    now = until;
    for (const [id, run] of [...painters]) if (painters.delete(id)) await attempt(() => run(now));
    return ran;
  }
  return runTo;
}

/**
 * Moves CSS, Web and SVG animations on. The page's own timeline is stopped. It says whether any now looks different.
 * @param {number} byMs
 * @param {number} nowMs
 */
function animate(byMs, nowMs) {
  let moved = false;
  for (const animation of document.getAnimations()) {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    if (animation.playState !== 'running') continue;
    const before = effect.getComputedTiming().progress;
    animation.currentTime = Number(animation.currentTime) + byMs * animation.playbackRate;
    moved ||= effect.getComputedTiming().progress !== before;
    if (String(animation.playState) !== 'finished') continue;
    animation.finish();
    const {animationName, transitionProperty: propertyName} = /** @type {CSSAnimation & CSSTransition} */ (animation);
    if (animationName) effect.target?.dispatchEvent(new AnimationEvent('animationend', {animationName, bubbles: true}));
    if (propertyName) effect.target?.dispatchEvent(new TransitionEvent('transitionend', {propertyName, bubbles: true}));
  }
  for (const svg of document.querySelectorAll('svg:has(animate, animateTransform, animateMotion, set)')) {
    /** @type {SVGSVGElement} */ (svg).pauseAnimations();
    /** @type {SVGSVGElement} */ (svg).setCurrentTime(nowMs / 1000);
    moved = true;
  }
  return moved;
}

/** @param {Setting} setting */
function layOut({width, height, left, top}) {
  const sheet = new CSSStyleSheet();
  // Containment keeps the body's background from flooding the padding.
  sheet.replaceSync(`
    html {position: absolute !important; inset: ${top}px auto auto ${left}px !important; width: ${width}px !important;
      height: ${height}px !important; contain: layout !important; overflow: visible !important}
    :where(body) {margin: 0; height: 100%}
    :where(:focus-visible) {outline: none}
    * {scroll-behavior: auto !important; caret-animation: manual !important}
    html:not([data-caret]) * {caret-color: transparent !important}
    [data-unrevealed] {display: none !important}`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  /** The real pointer is never there, so the rules for it are made to answer to ours. @param {CSSRuleList} rules */
  const repoint = rules => {
    for (const rule of /** @type {CSSStyleRule[]} */ ([...rules])) {
      if (/:(hover|active)\b/.test(rule.selectorText))
        rule.selectorText = rule.selectorText.replace(/(?<!\\):(hover|active)\b/g, '[data-pointer-$1]');
      if (rule.cssRules) repoint(rule.cssRules);
    }
  };
  for (const own of document.styleSheets) {
    try {
      repoint(own.cssRules);
    } catch {
      // A sheet that was refused has no rules to read.
    }
  }
}

/** @param {string | undefined} id */
function named(id = '') {
  const element = document.getElementById(id);
  if (element) return element;
  const known = [...document.querySelectorAll('[id]')].map(one => one.id).slice(0, 30);
  throw new Error(`has no element with the id "${id}"; its ids are: ${known.join(', ') || 'none'}`);
}

/** What a pointer does at a place: hovers, presses, drags and clicks. @param {Setting} setting */
function pointerIn({left, top}) {
  /** @type {Element | null} */
  let pressed = null;
  /** @type {(name: string, element: Element | null) => void} */
  const mark = (name, element) => {
    for (const one of document.querySelectorAll(`[${name}]`)) if (!one.contains(element)) one.removeAttribute(name);
    for (let one = element; one; one = one.parentElement) one.toggleAttribute(name, true);
  };
  Element.prototype.setPointerCapture = Element.prototype.releasePointerCapture = () => {};
  return (/** @type {Cue} */ {at = [0, 0], down = false}) => {
    const [clientX, clientY] = [at[0] + left, at[1] + top];
    const under = document.elementFromPoint(clientX, clientY);
    const about = {clientX, clientY, bubbles: true, cancelable: true, buttons: Number(down), isPrimary: true};
    const tell = (/** @type {string} */ what) => {
      (pressed ?? under)?.dispatchEvent(new PointerEvent(`pointer${what}`, about));
      (pressed ?? under)?.dispatchEvent(new MouseEvent(`mouse${what}`, about));
    };
    tell('move');
    if (down && !pressed) {
      tell('down');
      pressed = under;
      const field = /** @type {HTMLElement | null | undefined} */ (under?.closest('input, textarea, [contenteditable]'));
      if (field) field.focus({preventScroll: true});
      else /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    } else if (!down && pressed) {
      tell('up');
      if (pressed.contains(under) || under?.contains(pressed)) under?.dispatchEvent(new MouseEvent('click', about));
      pressed = null;
    }
    if (pressed instanceof HTMLInputElement && pressed.type === 'range') {
      const {x, width, height} = pressed.getBoundingClientRect();
      const [least, most] = [Number(pressed.min || 0), Number(pressed.max || 100)];
      pressed.valueAsNumber = least + ((most - least) * (clientX - x - height / 2)) / (width - height);
      pressed.dispatchEvent(new Event('input', {bubbles: true}));
    }
    mark('data-pointer-hover', under);
    mark('data-pointer-active', pressed);
  };
}

/** @param {Cue} cue */
function type({of, text}) {
  const field = named(of);
  const isInput = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!isInput && !field.isContentEditable) field.contentEditable = 'plaintext-only';
  field.spellcheck = false;
  field.focus({preventScroll: true});
  getSelection()?.modify('move', 'forward', 'documentboundary');
  document.execCommand(text === '\b' ? 'delete' : 'insertText', false, text);
}

/** The row grows from nothing, so those after it make way. @param {Cue} cue */
function reveal({of, row = 0, seconds = 0}) {
  const one = named(of).children[row];
  if (!one) return;
  one.removeAttribute('data-unrevealed');
  const {height, paddingTop, paddingBottom, marginTop} = getComputedStyle(one);
  const gap = parseFloat(getComputedStyle(named(of)).rowGap) || 0;
  const shut = {height: '0', paddingTop: '0', paddingBottom: '0', marginTop: `${row ? -gap : 0}px`, marginBottom: '0'};
  const both = {minHeight: '0', overflow: 'hidden'};
  one.animate(
    [
      {...both, ...shut, opacity: 0, translate: '0 10px'},
      {...both, height, paddingTop, paddingBottom, marginTop},
    ],
    {duration: 1000 * seconds, easing: 'cubic-bezier(0.2, 0.8, 0.2, 1)'},
  );
}

/** @param {Setting} setting */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- Backlot adds the call as it loads the page.
function direct(setting) {
  const MOST_PARTS = 500;
  const paint = requestAnimationFrame.bind(globalThis);
  const runTo = takeTheClock();
  /** @type {{changes: number[], parts: (string | number)[][], complaints: string[]}} */
  const record = {changes: [], parts: [], complaints: []};
  /** @type {Map<string, string>} */
  const places = new Map();
  /** @type {Set<Element>} */
  const lists = new Set();
  let [frame, next, typedAt, isChanged, state] = [-1, 0, 0, true, ''];

  /** @type {Record<string, (cue: Cue) => void>} */
  const acts = {
    type: cue => (type(cue), (typedAt = frame)),
    point: pointerIn(setting),
    set: ({name, text = ''}) => document.documentElement.style.setProperty(`--${name}`, text),
    class: ({of, name = '', on}) => named(of).classList.toggle(name, on),
    hide: ({of, row}) => [...named(of).children].slice(row).forEach(one => one.setAttribute('data-unrevealed', '')),
    reveal: cue => (reveal(cue), lists.add(named(cue.of))),
  };
  const complain = (/** @type {string} */ text) => {
    if (record.complaints.length < 10 && !record.complaints.includes(text)) record.complaints.push(text);
  };
  addEventListener('error', ({message, filename, lineno}) =>
    complain(`has a script that failed at ${filename.replace(`${origin}/`, '')}:${lineno}: ${message}`),
  );
  addEventListener('securitypolicyviolation', ({blockedURI}) => complain(`may not reach ${blockedURI}`));
  for (const name of ['animationend', 'transitionend'])
    addEventListener(name, event => event.isTrusted && event.stopImmediatePropagation(), true);
  addEventListener('submit', event => event.preventDefault());
  new MutationObserver(() => (isChanged = true)).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });

  function blink() {
    const field = /** @type {HTMLElement | null} */ (document.activeElement);
    const hasCaret = !!field && field.matches(':read-write') && CSS.supports('caret-animation: manual');
    document.documentElement.toggleAttribute('data-caret', hasCaret && ((frame - typedAt) / setting.fps) % 1 < 0.55);
  }

  function measure() {
    for (const element of [...document.querySelectorAll('[id]')].slice(0, MOST_PARTS)) {
      const {x, y, width, height} = element.getBoundingClientRect();
      const box = [x - setting.left, y - setting.top, width, height].map(number => Math.round(number * 64) / 64);
      if (width + height === 0 || places.get(element.id) === String(box)) continue;
      places.set(element.id, String(box));
      record.parts.push([element.id, frame, ...box]);
    }
  }

  async function step() {
    if (++frame === 0) layOut(setting);
    const nowMs = (1000 * frame) / setting.fps;
    const moved = animate(frame ? 1000 / setting.fps : 0, nowMs);
    const ran = await runTo(nowMs);
    const first = next;
    for (let cue; (cue = setting.cues[next])?.frame <= frame; ++next) acts[cue.does](cue);
    for (const list of lists) list.scrollTop = list.scrollHeight;
    blink();
    await null; // The observer hears of what has been done.
    // What follows can change with no mutation.
    const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('input, textarea, select, [id]'))];
    const was = state;
    state = String(fields.map(one => [one.value, one.checked, one.scrollTop, one.scrollLeft, one.matches(':focus')]));
    const mayHavePainted = (ran || next > first) && !!document.querySelector('canvas');
    if (!(isChanged || moved || mayHavePainted || state !== was)) return;
    isChanged = false;
    await loaded();
    measure();
    record.changes.push(frame);
  }

  async function loaded() {
    document.documentElement.getBoundingClientRect(); // Layout is what asks for fonts.
    await document.fonts.ready;
    const waiting = [...document.images].filter(image => !image.complete);
    await Promise.allSettled(waiting.map(image => Object.assign(image, {loading: 'eager'}).decode()));
  }

  return {
    record,
    async playTo(/** @type {number} */ last) {
      while (frame < last) await step();
    },
    async settle() {
      await loaded();
      await new Promise(paint);
    },
  };
}

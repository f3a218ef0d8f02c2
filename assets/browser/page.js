// Paints an output's tiles on a canvas. docs/http-api.md describes the messages.
// The page is on air, so a fault shows nothing: the last picture stays, and it connects again.
"use strict";

const DEFLATED = 1;
const RETRY_MS = 1000;
// Stackcast sends at least one message a second to a page that asks.
const SILENCE_MS = 5000;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * @param {ArrayBuffer} message
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function unpack(message) {
  const body = new Uint8Array(message, 1);
  if (new Uint8Array(message)[0] !== DEFLATED) {
    return body;
  }
  const stream = new Blob([body]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Uint8Array<ArrayBuffer>} body */
function paint(body) {
  const view = new DataView(body.buffer, body.byteOffset, body.byteLength);
  const width = view.getUint16(0, true);
  const height = view.getUint16(2, true);
  // Setting a canvas's size clears it, even if that is the size that it has.
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  let offset = 4;
  while (offset < body.byteLength) {
    const [left, top, columns, rows] = [0, 2, 4, 6].map((field) => view.getUint16(offset + field, true));
    const pixels = new Uint8ClampedArray(body.buffer, body.byteOffset + offset + 8, columns * rows * 4);
    context.putImageData(new ImageData(pixels, columns, rows), left, top);
    offset += 8 + pixels.length;
  }
}

/** @returns {Promise<void>} */
async function whenVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

function connect() {
  const path = location.pathname.replace(/\/$/, "");
  const socket = new WebSocket(`ws://${location.host}${path}/tiles${location.search}`);
  socket.binaryType = "arraybuffer";
  let watchdog = setTimeout(reconnect, SILENCE_MS);

  function reconnect() {
    clearTimeout(watchdog);
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
    setTimeout(connect, RETRY_MS);
  }

  socket.onclose = reconnect;
  socket.onmessage = async (/** @type {MessageEvent<ArrayBuffer>} */ event) => {
    clearTimeout(watchdog);
    paint(await unpack(event.data));
    // Stackcast sends nothing more until it is asked, so a slow or hidden page has no backlog.
    await whenVisible();
    if (socket.readyState === WebSocket.OPEN) {
      socket.send("next");
      watchdog = setTimeout(reconnect, SILENCE_MS);
    }
  };
}

connect();

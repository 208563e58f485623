"use strict";
// The state is kept in the address, as #pass=rings&pixel=12,34&highlight, so that a link can point at a fault.

const data = JSON.parse(document.getElementById("data").textContent);
const [width, height] = data.summary.size;
const passes = data.summary.passes.filter(pass => pass.picture).map((pass, index) => ({ ...pass, ...data.changes[index] }));
const state = { pass: passes.length - 1, pixel: null, highlight: false, scale: 1, x: 0, y: 0 };
const byId = id => document.getElementById(id);
const view = byId("view");
const picture = blankCanvas();

// Strings among the children become text, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function blankCanvas() {
  return element("canvas", { width, height });
}

const count = number => number.toLocaleString("en");
const milliseconds = time => (time === null ? "unavailable" : time.toFixed(2));

function showFacts() {
  const { title, adapter, backend, driver, software, ringfort } = data.summary;
  document.title = byId("title").textContent = title ? `Ringfort capture: ${title}` : "Ringfort capture";
  byId("facts").textContent = [
    `${width}×${height} at zoom ${+data.scene.zoom.toFixed(2)}`, `${count(data.scene.sprites)} sprites, ${count(data.scene.rings)} rings`,
    `${adapter} (${backend}${software ? ", software: its GPU times are CPU work" : ""})`, driver, `Ringfort ${ringfort}`,
  ].filter(Boolean).join("  ·  ");
}

function showTimings() {
  const rows = data.summary.passes;
  const sum = key => (rows.some(row => row[key] === null) ? null : rows.reduce((total, row) => total + row[key], 0));
  const total = Object.fromEntries(["cpu_ms", "gpu_ms", "draws", "triangles", "bytes_uploaded"].map(key => [key, sum(key)]));
  const longest = Math.max(...rows.flatMap(row => [row.cpu_ms, row.gpu_ms ?? 0]), 1e-6);
  const bar = (kind, time) => element("div", { className: `bar ${kind}`, style: `width: ${((time ?? 0) / longest) * 100}%` });
  const cells = row => [row.name, milliseconds(row.cpu_ms), milliseconds(row.gpu_ms), count(row.draws), count(row.triangles), count(row.bytes_uploaded)]
    .map(text => element("td", {}, text));
  const headings = [["Pass"], ["CPU ms", "cpu"], ["GPU ms", "gpu"], ["Draws and copies"], ["Triangles"], ["Bytes uploaded"], [""]];
  byId("timings").append(
    element("tr", {}, ...headings.map(([text, className = ""]) => element("th", { className }, text))),
    ...rows.map(row => element("tr", {}, ...cells(row), element("td", {}, bar("cpu", row.cpu_ms), bar("gpu", row.gpu_ms)))),
    element("tr", { className: "total" }, ...cells({ name: "All", ...total }), element("td", {})),
  );
}

function showGraph() {
  const { passes, textures } = data.graph;
  const marks = (pass, name) => [["draws", pass.draws === name], ["uploads", pass.uploads.includes(name)], ["reads", pass.reads.includes(name)]]
    .filter(([, applies]) => applies).map(([kind]) => element("b", { className: kind }, kind[0].toUpperCase()));
  const heading = (text, title = "") => element("th", { title }, element("span", {}, text));
  byId("graph").append(
    element("tr", {}, heading(""), heading("render pass"), ...textures.map(texture => heading(texture.name, texture.kind))),
    ...passes.map(pass => element("tr", { className: pass.live ? "" : "culled" },
      element("td", {}, pass.name), element("td", {}, pass.step === null ? "" : `${pass.step + 1}`),
      ...textures.map(texture => element("td", {}, ...marks(pass, texture.name))))),
  );
}

function showGallery(id) {
  byId(id).append(...data[id].map(([name, file]) => element("a", { href: file }, element("img", { src: file, alt: name }), name)));
}

function loadChanges(pass) {
  return new Promise(loaded => {
    const image = element("img", { src: `data:image/png;base64,${pass.png}`, onerror: loaded });
    image.onload = () => {
      pass.layer = blankCanvas();
      pass.layer.getContext("2d", { willReadFrequently: true }).drawImage(image, 0, 0);
      loaded();
    };
  });
}

function passButton(index, ...children) {
  return element("button", { className: index === state.pass ? "chosen" : "", onclick: () => choose({ pass: index }) }, ...children);
}

function showPasses() {
  const share = pass => (pass.count ? `${count(pass.count)} pixels, ${((pass.count / width / height) * 100).toFixed(1)}%` : "changed nothing");
  byId("passes").replaceChildren(...passes.map((pass, index) => passButton(index, `${index + 1}  ${pass.name}`, element("small", {}, share(pass)))));
}

function showHistory() {
  if (!state.pixel) return;
  const entries = passes.flatMap((pass, index) => {
    const [red, green, blue, changed] = pass.layer?.getContext("2d").getImageData(...state.pixel, 1, 1).data ?? [];
    if (!changed) return [];
    const hex = `#${[red, green, blue].map(value => value.toString(16).padStart(2, "0")).join("")}`;
    const swatch = element("span", { className: "swatch", style: `background: ${hex}` });
    return [passButton(index, swatch, pass.name, element("small", {}, `${hex}  ${red}, ${green}, ${blue}`))];
  });
  byId("pixel").textContent = `Pixel ${state.pixel.join(", ")}`;
  byId("history").replaceChildren(...(entries.length ? entries : [element("p", {}, "No pass changed it from black, or it shows ground that the player has not seen.")]));
}

function composePicture() {
  const context = picture.getContext("2d");
  const fill = color => { context.fillStyle = color; context.fillRect(0, 0, width, height); };
  fill("#000");
  passes.slice(0, state.pass + 1).forEach((pass, index) => {
    if (state.highlight && index === state.pass) fill("#2a0a30dd");
    if (pass.layer) context.drawImage(pass.layer, 0, 0);
  });
}

function paint() {
  const ratio = devicePixelRatio, { scale, x, y, pixel } = state;
  Object.assign(view, { width: view.clientWidth * ratio, height: view.clientHeight * ratio });
  const context = view.getContext("2d");
  context.scale(ratio, ratio);
  Object.assign(context, { imageSmoothingEnabled: scale * ratio < 1, imageSmoothingQuality: "high" });
  context.drawImage(picture, x, y, width * scale, height * scale);
  for (const [color, lineWidth] of pixel ? [["#000", 4], ["#ff40ff", 2]] : []) {
    Object.assign(context, { strokeStyle: color, lineWidth });
    context.strokeRect(x + pixel[0] * scale - 4, y + pixel[1] * scale - 4, scale + 8, scale + 8);
  }
  byId("zoom").textContent = `${Math.round(scale * ratio * 100)}%`;
}

function zoomAbout(left, top, wanted) {
  const scale = Math.min(Math.max(wanted, 0.02), 96), by = scale / state.scale;
  Object.assign(state, { scale, x: Math.round(left - (left - state.x) * by), y: Math.round(top - (top - state.y) * by) });
  paint();
}

function fit() {
  const scale = Math.min(view.clientWidth / width, view.clientHeight / height);
  Object.assign(state, { scale, x: (view.clientWidth - width * scale) / 2, y: (view.clientHeight - height * scale) / 2 });
  paint();
}

function choose(change) {
  Object.assign(state, change);
  state.pass = Math.min(Math.max(state.pass, 0), passes.length - 1);
  byId("highlight").checked = state.highlight;
  const parts = [`pass=${encodeURIComponent(passes[state.pass]?.name ?? "")}`, state.pixel && `pixel=${state.pixel}`, state.highlight && "highlight"];
  history.replaceState(null, "", `#${parts.filter(Boolean).join("&")}`);
  showPasses();
  showHistory();
  composePicture();
  paint();
}

const isInPicture = ([x, y]) => x >= 0 && y >= 0 && x < width && y < height;

function chooseFromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const pass = passes.findIndex(pass => pass.name === given.get("pass"));
  const pixel = (given.get("pixel") ?? "").split(",").map(part => parseInt(part));
  choose({ pass: pass < 0 ? passes.length - 1 : pass, pixel: isInPicture(pixel) ? pixel : null, highlight: given.has("highlight") });
}

function listen() {
  let dragged = 0;
  view.onpointerdown = event => { dragged = 0; view.setPointerCapture(event.pointerId); };
  view.onpointermove = event => {
    if (!view.hasPointerCapture(event.pointerId)) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    state.x += event.movementX;
    state.y += event.movementY;
    paint();
  };
  view.onclick = event => {
    const pixel = [event.offsetX - state.x, event.offsetY - state.y].map(at => Math.floor(at / state.scale));
    if (dragged < 4 && isInPicture(pixel)) choose({ pixel });
  };
  view.onwheel = event => {
    event.preventDefault();
    zoomAbout(event.offsetX, event.offsetY, state.scale * 1.4 ** -Math.sign(event.deltaY));
  };
  byId("fit").onclick = window.onresize = fit;
  byId("actual").onclick = () => zoomAbout(view.clientWidth / 2, view.clientHeight / 2, 1 / devicePixelRatio);
  byId("highlight").onchange = event => choose({ highlight: event.target.checked });
  window.onhashchange = chooseFromAddress;
  document.onkeydown = event => {
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (event.ctrlKey || event.altKey || event.metaKey || !(step || event.key === "h")) return;
    event.preventDefault();
    choose(step ? { pass: state.pass + step } : { highlight: !state.highlight });
  };
}

showFacts();
showTimings();
showGraph();
["stencils", "textures"].forEach(showGallery);
Promise.all(passes.filter(pass => pass.png).map(loadChanges)).then(() => {
  listen();
  chooseFromAddress();
  fit();
});

"use strict";
// The picture is complete without this. It adds zooming, searching, reading and following the ways.
const sheet = document.querySelector(".sheet");
const map = sheet.querySelector("svg");
const panel = document.querySelector("aside");
const search = document.querySelector(".tools input");
const size = map.viewBox.baseVal;
const places = new Map([...map.querySelectorAll(".place")].map((box) => [box.dataset.id, box]));
const ways = [...map.querySelectorAll(".way")];
const texts = new Map([...document.querySelectorAll("template")].map((text) => [text.dataset.id, text]));
const captionOf = (shape) => shape.querySelector("title").textContent.split("\n");
const READABLE = 0.75;
let scale = 1;
let showsText = true;
// The one box that Tab stops at. The panel's buttons lead to the others.
let stop = null;

function zoom(to) {
  const middle = (sheet.scrollTop + sheet.clientHeight / 2) / scale;
  const centre = (sheet.scrollLeft + sheet.clientWidth / 2) / Math.max(sheet.scrollWidth, 1);
  scale = Math.min(Math.max(to, 0.01), 3);
  map.style.width = `${size.width * scale}px`;
  map.style.height = `${size.height * scale}px`;
  sheet.scrollLeft = centre * sheet.scrollWidth - sheet.clientWidth / 2;
  sheet.scrollTop = middle * scale - sheet.clientHeight / 2;
}

function bringIntoView(box) {
  if (scale < READABLE) zoom(READABLE);
  const [it, frame] = [box.getBoundingClientRect(), sheet.getBoundingClientRect()];
  sheet.scrollLeft += it.x + it.width / 2 - frame.x - sheet.clientWidth / 2;
  sheet.scrollTop += it.y + it.height / 2 - frame.y - sheet.clientHeight / 2;
}

function write(name, text) {
  const element = panel.appendChild(document.createElement(name));
  element.textContent = text;
  return element;
}

function stopAt(box) {
  stop?.removeAttribute("tabindex");
  stop = box;
  box.setAttribute("tabindex", "0");
}

function goTo(box) {
  pick(box);
  bringIntoView(box);
  // The button that had the focus is gone, and from here the arrow keys scroll the text.
  panel.focus({ preventScroll: true });
}

function offer(box) {
  box.classList.add("near");
  write("button", captionOf(box)[0]).onclick = () => goTo(box);
}

function clear(picking) {
  for (const shape of map.querySelectorAll(".lit, .near, .picked")) {
    shape.classList.remove("lit", "near", "picked");
  }
  map.classList.toggle("picking", picking);
  showsText = panel.querySelector("details")?.open ?? showsText;
  panel.replaceChildren();
  panel.scrollTop = 0;
}

function pick(box) {
  clear(Boolean(box));
  if (!box) return;
  box.classList.add("near", "picked");
  captionOf(box).forEach((line, at) => write(at ? "p" : "h3", line));
  const text = texts.get(box.dataset.id)?.content.firstElementChild.cloneNode(true);
  if (text) panel.appendChild(text).open = showsText;
  stopAt(box);
  for (const [heading, here, there] of [["Leads to", "from", "to"], ["Reached from", "to", "from"]]) {
    const found = ways.filter((way) => way.dataset[here] === box.dataset.id);
    if (found.length) write("h4", heading);
    for (const way of found) {
      // Drawn last, so that it shows above the lines that share its lane.
      way.parentNode.appendChild(way).classList.add("lit");
      offer(places.get(way.dataset[there]));
      captionOf(way).slice(1).forEach((label) => write("p", label));
    }
  }
}

search.oninput = () => {
  const words = search.value.trim().normalize().toLowerCase();
  clear(Boolean(words));
  if (!words) return;
  const found = [...places.values()].filter((box) =>
    `${box.dataset.id}\n${captionOf(box)[0]}`.toLowerCase().includes(words));
  write("h4", `${found.length} found`);
  found.slice(0, 200).forEach(offer);
  if (found.length) bringIntoView(found[0]);
};

let dragged = 0;
sheet.onpointerdown = () => { dragged = 0; };
map.onpointermove = (event) => {
  if (event.buttons !== 1 || event.pointerType !== "mouse") return;
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  sheet.scrollBy(-event.movementX, -event.movementY);
};
map.onclick = (event) => {
  if (dragged >= 6) return;
  const box = event.target.closest(".place");
  pick(box);
  // The panel may have opened over it.
  box?.scrollIntoView({ block: "nearest", inline: "nearest" });
};
map.onkeydown = (event) => {
  if (event.target !== stop || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  goTo(stop);
};
document.onkeydown = (event) => {
  if (event.key !== "Escape") return;
  if (panel.contains(document.activeElement)) stop.focus();
  pick(null);
};

const across = () => (sheet.clientWidth - 20) / size.width;
for (const button of document.querySelectorAll("[data-zoom]")) {
  const whole = () => Math.min(across(), (sheet.clientHeight - 4) / size.height, 1);
  button.onclick = () => zoom(button.dataset.zoom === "all" ? whole() : scale * button.dataset.zoom);
}
for (const link of document.querySelectorAll("a[data-scene]")) {
  const box = places.get(link.dataset.scene);
  link.onclick = () => { pick(box); bringIntoView(box); };
}
zoom(Math.min(Math.max(across(), READABLE), 1));
for (const box of places.values()) box.setAttribute("role", "button");
stopAt(map.querySelector(".start"));
bringIntoView(stop);

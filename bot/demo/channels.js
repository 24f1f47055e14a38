// Adds a list of the channels and threads to simcord's toolbar.
const headers = { "X-Simcord-Capability": location.hash.slice(1) };
const picker = Object.assign(document.createElement("select"), { id: "channel-picker" });
const label = Object.assign(document.createElement("label"), { className: "viewer-control" });
label.append("Channel", picker);
document.querySelector(".viewer-control").before(label);
// On a phone, simcord's own tools would take the room that a turn's picture and controls need.
const toolbar = document.getElementById("toolbar");
const tools = toolbar.querySelectorAll(
  ".preview-brand, #messages-toggle, #capture-open, #inspector-toggle, .session-menu, #action-status",
);
const phone = matchMedia("(max-width: 600px)");
function fit() {
  Object.assign(toolbar.style, { height: "auto", minHeight: "0" });
  for (const tool of tools) tool.style.display = phone.matches ? "none" : "";
  for (const each of toolbar.querySelectorAll(".viewer-control")) each.style.fontSize = phone.matches ? "0" : "";
  for (const each of toolbar.querySelectorAll("select")) each.style.fontSize = "13px";
}
phone.addEventListener("change", fit);
fit();

let listed = "";
async function list() {
  const answer = await fetch("/channels", { headers }).catch(() => null);
  const text = answer?.ok ? await answer.text() : listed;
  if (text === listed) return;
  listed = text;
  picker.replaceChildren(...JSON.parse(text).map((c) => new Option(c.name, c.id, c.shown, c.shown)));
}

picker.addEventListener("change", async () => {
  await fetch(`/channels/${picker.value}`, { method: "POST", headers });
  location.reload();
});
list();
setInterval(list, 1000);

// Works the page's controls as a reader would, and leaves what it saw for the test to read.
(async () => {
  const find = (selector) => document.querySelector(selector);
  const wait = (ms) => new Promise((done) => setTimeout(done, ms));
  const tick = () => Number(find("#scrub").value);
  const scrubTo = (value) => Object.assign(find("#scrub"), { value }).dispatchEvent(new Event("input"));
  const seen = { refused: [], note: find("#note").textContent, picked: find("#picked").textContent };
  document.addEventListener("securitypolicyviolation", (event) => seen.refused.push(event.blockedURI));

  scrubTo(60);
  const picture = find("#map").toDataURL();
  seen.scrubbed = [find("#why").textContent, find("#scores .chosen").innerText];
  scrubTo(80);
  seen.redrawn = find("#map").toDataURL() !== picture;
  find("#play").click();
  await wait(1050);
  find("#play").click();
  seen.played = tick();
  await wait(1000);
  seen.paused = tick();
  find("#findings button").click();
  seen.jumped = tick();
  seen.bands = [...document.querySelectorAll(".band i")].map((band) => band.textContent).join("");
  seen.fetched = performance.getEntriesByType("resource").length;
  seen.planted = document.querySelectorAll("img").length;
  // As escapes, these pass through the dump of the page unchanged.
  const escaped = (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`;
  document.body.textContent = JSON.stringify(seen).replace(/[<>&]/g, escaped);
})();

// Shortcuts and small comforts. Every page can be read without them.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

// A shortcut presses the element whose data-key it is. Letter keys can be switched
// off, for people who type by voice or by accident.
const letters = document.getElementById("shortcuts-on");
try {
	letters.checked = localStorage.getItem("shortcuts") !== "off";
	letters.addEventListener("change", () => localStorage.setItem("shortcuts", letters.checked ? "on" : "off"));
} catch {
	// Without storage the choice lasts for this page.
}

function press(key) {
	const target = all("[data-key]").find((element) => element.dataset.key === key);
	if (target instanceof HTMLInputElement) {
		target.focus();
		target.select();
	} else {
		target?.click();
	}
	return target !== undefined;
}

document.addEventListener("keydown", (event) => {
	// A dialog that has just closed keeps the focus until the next frame.
	const busy = event.target.closest("input, textarea, select, audio, video, .table")?.matches(":not(dialog *)") || document.querySelector("dialog[open]");
	if (busy || event.ctrlKey || event.metaKey || event.altKey || (event.key.length === 1 && !letters.checked)) {
		return;
	}
	const clicker = { PageDown: "ArrowRight", " ": "ArrowRight", PageUp: "ArrowLeft" }; // what a presenter's remote sends
	if (press((document.querySelector("[data-swipes]") && clicker[event.key]) || event.key)) {
		event.preventDefault();
	}
});

for (const opener of all("[data-opens]")) {
	opener.addEventListener("click", (event) => {
		event.preventDefault();
		document.getElementById(opener.dataset.opens).showModal();
	});
}

for (const area of all("[data-swipes]")) {
	let start;
	area.addEventListener("touchstart", (event) => (start = event.touches.length === 1 ? event.touches[0].clientX : NaN), { passive: true });
	area.addEventListener("touchend", (event) => {
		const moved = event.changedTouches[0].clientX - start;
		if (Math.abs(moved) > 50 && visualViewport.scale === 1) {
			press(moved < 0 ? "ArrowRight" : "ArrowLeft");
		}
	});
}

for (const button of all("[data-copies]")) {
	button.hidden = !navigator.clipboard;
	button.addEventListener("click", () => {
		navigator.clipboard.writeText(document.getElementById(button.dataset.copies).innerText).then(
			() => (button.textContent = "Copied"),
			() => (button.textContent = "Could not copy"),
		);
	});
}

for (const button of all("[data-prints]")) {
	button.hidden = false;
	button.addEventListener("click", () => print());
}

// Pointing at a slide in the margin shows which paragraphs it presents.
for (const slide of all(".beside [data-slide]")) {
	for (const [type, on] of [["pointerenter", true], ["focus", true], ["pointerleave", false], ["blur", false]]) {
		slide.addEventListener(type, () => {
			all(`[data-slides~="${slide.dataset.slide}"]`).forEach((block) => block.classList.toggle("pointed", on));
		});
	}
}

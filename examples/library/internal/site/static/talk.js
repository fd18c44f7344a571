// Makes the slide and the transcript follow a recording.
"use strict";

(() => {
	const player = document.getElementById("player");
	if (!player) {
		return; // each time in the transcript is a link to its own page
	}
	const work = document.getElementById("talk").dataset.work;
	const cues = [...document.querySelectorAll("[data-start]")];
	const shown = document.getElementById("shown");
	let current = document.querySelector("[data-start].current");

	function showSlide({ number, image, title }) {
		if (!number || shown.pathname === `${work}slides/${number}`) {
			return;
		}
		shown.href = `${work}slides/${number}`;
		Object.assign(shown.querySelector("img") ?? {}, { src: image, alt: `Slide ${number}: ${title}` });
		const views = {
			slides: `slides/${number}`,
			show: `show/${number}`,
			reuse: `reuse/${number}`,
			document: `document?slide=${number}`,
			print: `print?slide=${number}#s${number}`,
		};
		for (const [view, address] of Object.entries(views)) {
			document.querySelector(`[data-view="${view}"]`)?.setAttribute("href", work + address);
		}
	}

	function inWindow(element) {
		const box = element.getBoundingClientRect();
		return box.bottom > 0 && box.top < innerHeight;
	}

	player.addEventListener("timeupdate", () => {
		const slack = 0.05; // seconds; a seek may land just before its cue
		const cue = cues.findLast((c) => Number(c.dataset.start) <= player.currentTime + slack);
		if (!cue || cue === current || cues.at(-1).dataset.start === "0") {
			return;
		}
		if (current && inWindow(current)) {
			cue.scrollIntoView({ block: "nearest" }); // unless the reader has scrolled away
		}
		current?.classList.remove("current");
		cue.classList.add("current");
		current = cue;
		showSlide(cue.closest(".turn").dataset);
	});

	document.querySelector(".transcript").addEventListener("click", (event) => {
		const cue = event.target.closest("[data-start]") ?? event.target.closest(".clock")?.parentElement.querySelector("[data-start]");
		if (cue && getSelection().isCollapsed) {
			event.preventDefault();
			player.currentTime = Number(cue.dataset.start);
			player.play().catch(() => {}); // the player itself shows why it cannot
		}
	});
})();

// What ojsite/pages/judging.py put into the page.

export const page = JSON.parse(document.getElementById("page-data").textContent);

const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
console.log(numbers.slice(1).reduce((a, b) => a + b, 0));

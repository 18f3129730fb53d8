"""What compilers' errors mean. Patterns are matched against the first error."""

from django.utils.translation import gettext_noop as _

from aiassist.rules.catalogue import Catalogue

COMPILE_ERRORS: Catalogue = {
    "python": [
        (
            r"Missing parentheses in call to '(\w+)'",
            _("This is Python 2. In Python 3, `{0}` is a function."),
            _("Put what it takes between parentheses."),
        ),
        (
            "expected ':'",
            _("A colon is missing, on this line or the one before."),
            _("A line that opens a block, such as `if`, `for` or `def`, ends with a colon."),
        ),
        (
            "expected an indented block",
            _("A block has no indented body."),
            _("Indent the lines that belong to the line with the colon."),
        ),
        (
            r"TabError|inconsistent use of tabs",
            _("Tabs and spaces are mixed in the indentation."),
            _("Indent with spaces only."),
        ),
        (
            "IndentationError",
            _("This line's indentation matches no block around it."),
            _("Lines of one block start in the same column."),
        ),
        (
            r"was never closed|unexpected EOF|parenthesis is never closed",
            _("A bracket is opened and never closed."),
            _("Count the opening and closing brackets from this line on."),
        ),
        (
            r"unmatched|does not match opening",
            _("A closing bracket has no opening one of its kind."),
            _("Count the brackets on this line."),
        ),
        (
            r"unterminated|EOL while|end of (line|file) \(EO",
            _("A string has no closing quote."),
            _("End it with the same kind of quote that opens it."),
        ),
        (
            r"Maybe you meant '=='|cannot assign to",
            _("`=` stores a value, and that cannot be done here."),
            _("To compare two values, use `==`."),
        ),
        (
            r"invalid (non-printable )?character",
            _("The line holds a character that Python does not know."),
            _("Curly quotes and odd spaces come with text that is pasted from a document. Type the line again."),
        ),
        (
            "forgot a comma",
            _("Two values stand side by side with nothing between them."),
            _("A comma or an operator is missing."),
        ),
        (
            r"'(\w+)' (?:outside|not properly in)",
            _("`{0}` stands outside the function or loop that it belongs in."),
            _("Check its indentation."),
        ),
        (
            "invalid decimal literal",
            _("A number runs straight into a name."),
            _("Multiplication needs `*`, and a name cannot start with a digit."),
        ),
        (
            "invalid syntax",
            _("Python cannot read this line."),
            _("Look for a missing colon, bracket or operator, here or on the line before."),
        ),
    ],
    "c": [
        (
            r"undefined reference to .main'",
            _("The program has no `main` function."),
            _("Submit a whole program, which reads the input and prints the answer."),
        ),
        (
            r"undefined reference to .([^']+)'",
            _("`{0}` is used, but its body is nowhere."),
            _("Check its spelling, and that you wrote its body."),
        ),
        (
            r"relocation truncated|size of array .*(large|exceeds)",
            _("An array is far too large."),
            _("Multiply its dimensions, and compare that with the memory limit."),
        ),
        (
            r"(\S+): No such file",
            _("The judge has no header `{0}`."),
            _("Check its spelling, and that you chose the right language. Headers for Windows are not available."),
        ),
        (
            r"expected (?:'.' or )?';'|expected initializer before|expected '=', ',', ';'",
            _("A semicolon seems to be missing."),
            _("Look at the end of this line and of the one before it."),
        ),
        (
            r"expected '\}' at end|at end of input",
            _("A brace is opened and never closed."),
            _("Indent the program evenly, and the place will show."),
        ),
        (
            r"'(cin|cout|endl|string|vector|map|set|sort|pair)' (?:was not declared|does not name)",
            _("`{0}` is not known here."),
            _("It needs its header, and the `std` namespace."),
        ),
        (
            r"'(\w+)' (?:was not declared|undeclared|has not been declared)",
            _("`{0}` is used where it has not been declared."),
            _("Check its spelling and capitals. A variable exists only within the braces where it is declared."),
        ),
        (
            r"implicit declaration of function '(\w+)'",
            _("The function `{0}` is not known here."),
            _("Include its header, or define it above its first use."),
        ),
        (
            r"unknown type name '(\w+)'|'\w+' does not name a type",
            _("A type is not known here."),
            _("Check its spelling and its header, and that you chose the right one of C and C++."),
        ),
        (
            r"redeclar|redefinition|conflicting (declaration|types)",
            _("A name is declared twice."),
            _("Rename one of the two, or leave out the type the second time."),
        ),
        (
            r"reference to '(\w+)' is ambiguous",
            _("The standard library also has something called `{0}`."),
            _("Give yours another name."),
        ),
        (
            r"no member named '(\w+)'",
            _("This type has nothing called `{0}`."),
            _("Check the spelling, and the type of what stands before the dot."),
        ),
        (
            r"no match for '(operator[^']+)'",
            _("`{0}` does not work on these types."),
            _("Check the types on both sides. `cin` takes `>>` and `cout` takes `<<`; sorting needs a way to compare."),
        ),
        (
            r"no matching function|too (few|many) arguments",
            _("The arguments do not fit the function."),
            _("Compare their number and types with the function's. `min` and `max` need two of the very same type."),
        ),
        (
            r"invalid operands|invalid conversion|cannot convert|incompatible|makes (pointer|integer) from",
            _("A value has the wrong type for this place."),
            _("Check the type of each value on the line. `%` works on integers only."),
        ),
        (
            "lvalue required",
            _("The left side of `=` is not something that can hold a value."),
            _("To compare two values, use `==`."),
        ),
        ("missing terminating", _("A string or a character has no closing quote."), _("End it on the same line.")),
        (
            r"stray |extended character",
            _("The line holds a character that the compiler does not know."),
            _("Curly quotes and odd spaces come with text that is pasted from a document. Type the line again."),
        ),
        (
            "'else' without",
            _("This `else` belongs to no `if`."),
            _("Look for a semicolon straight after the condition, or for missing braces."),
        ),
        ("must return 'int'", _("`main` has the wrong type."), _("It must return `int`.")),
    ],
    "java": [
        (
            r"cannot find symbol: class (\w+)",
            _("The class `{0}` is not known here."),
            _("Import it, or check its spelling and capitals."),
        ),
        (
            r"cannot find symbol: \w+ (\w+)",
            _("`{0}` is used where it has not been declared."),
            _("Check its spelling and capitals. A variable exists only within the braces where it is declared."),
        ),
        ("';' expected", _("A semicolon seems to be missing."), _("Look at the end of this line.")),
        (
            "reached end of file",
            _("A brace is opened and never closed."),
            _("Indent the program evenly, and the place will show."),
        ),
        (
            r"possible lossy conversion from (\w+) to (\w+)",
            _("A `{0}` may not fit in a `{1}`."),
            _("Use the wider type throughout, or convert it on purpose."),
        ),
        (
            r"incompatible types|bad operand type",
            _("A value has the wrong type for this place."),
            _("Check the type of each value on the line. To compare two values, use `==`."),
        ),
        (
            r"variable (\w+) might not have been initialized",
            _("`{0}` may be read before it has a value."),
            _("Give it one where it is declared."),
        ),
        (
            "missing return statement",
            _("The method can end without returning a value."),
            _("Every way through it needs a `return`."),
        ),
        (
            r"unreported exception (\w+)",
            _("This can throw `{0}`, which Java wants declared or caught."),
            _("Add a `throws` clause to the method."),
        ),
        (
            r"non-static .* static context",
            _("A static method, such as `main`, uses something that belongs to an object."),
            _("Make that static too, or make an object first."),
        ),
        (
            "is already defined",
            _("A name is declared twice."),
            _("Rename one of the two, or leave out the type the second time."),
        ),
        (
            "integer number too large",
            _("This number does not fit in an `int`."),
            _("End it with `L` to make it a `long`."),
        ),
        (
            r"unclosed (string|character)",
            _("A string or a character has no closing quote."),
            _("End it on the same line."),
        ),
        (
            r"package (\S+) does not exist",
            _("`{0}` is not known."),
            _("Check its spelling and capitals. Only the standard library is available."),
        ),
        (
            "should be declared in a file",
            _("More than one class is public."),
            _("Make only the class with `main` public."),
        ),
        (
            "No class has a method",
            _("The program has no `main` to start from."),
            _("Submit a whole program, which reads the input and prints the answer."),
        ),
        (
            r"class, interface|illegal start of",
            _("Something stands where it cannot."),
            _("This often means a brace too many or too few above this line."),
        ),
    ],
    "javascript": [
        (
            "Unexpected end of input",
            _("A bracket or a brace is opened and never closed."),
            _("Indent the program evenly, and the place will show."),
        ),
        (
            r"Identifier '(\w+)' has already been declared",
            _("`{0}` is declared twice."),
            _("Rename one of the two, or leave out `let` or `const` the second time."),
        ),
        (
            r"missing \) after",
            _("A call's parentheses are not closed."),
            _("Look for a missing parenthesis, comma or `+`."),
        ),
        (
            "Invalid or unexpected token",
            _("A string has no closing quote, or the line holds a character that JavaScript does not know."),
            _("Check the quotes. If you pasted the line from a document, type it again."),
        ),
        (
            r"Unexpected (token|identifier|number|string)",
            _("Something stands where it cannot."),
            _("Look for a missing bracket, comma or operator just before it."),
        ),
    ],
    "go": [
        (r"declared (and|but) not used", _("Go refuses a variable that is never used."), _("Use it, or take it out.")),
        ("imported and not used", _("Go refuses an import that is never used."), _("Take it out.")),
        (
            r"undefined: (\S+)",
            _("`{0}` is used where it has not been declared."),
            _("Check its spelling and capitals, and the imports."),
        ),
        (
            r"mismatched types|cannot use .* as",
            _("A value has the wrong type for this place."),
            _("Go converts nothing by itself, not even `int` to `int64`."),
        ),
        (
            r"no new variables|redeclared",
            _("A name is declared twice."),
            _("`:=` declares a variable; `=` gives an existing one a new value."),
        ),
        (
            "missing return",
            _("The function can end without returning a value."),
            _("Every way through it needs a `return`."),
        ),
        (
            r"main is undeclared|not a main package|expected 'package'",
            _("The program has no `main` to start from."),
            _("It needs the package `main` and a function `main`."),
        ),
        (
            "syntax error",
            _("Go cannot read this line."),
            _(
                "Look for a missing bracket or comma. An opening brace must stay on the line of its `if`, `for` or "
                "`func`."
            ),
        ),
    ],
    "rust": [
        (
            r"cannot find \w+ `(\w+)`|undeclared (type|crate)",
            _("A name is used where it has not been declared."),
            _("Check its spelling, and whether it needs a `use`."),
        ),
        (
            r"cannot assign twice|as mutable, as it is not",
            _("A variable is changed, but it was not declared as changeable."),
            _("Declare it with `mut`."),
        ),
        ("of moved value", _("A value is used after it was given away."), _("Lend it with `&`, or clone it.")),
        (
            "cannot borrow",
            _("A value is changed while something else still refers to it."),
            _("Finish with one reference before you take the next, or copy the value out first."),
        ),
        ("cannot be indexed by", _("An index has the wrong type."), _("It must be a `usize`.")),
        (
            r"mismatched types|cannot (add|subtract|multiply|divide)",
            _("A value has the wrong type for this place."),
            _(
                "Rust converts no numbers by itself. Also, a semicolon after a function's last expression throws its "
                "value away."
            ),
        ),
        (
            "type annotations needed",
            _("The compiler cannot tell which type you mean."),
            _("Name the type, most often at `parse` or `collect`."),
        ),
        (
            r"unresolved import|can't find crate",
            _("An import is not known."),
            _("Only the standard library is available."),
        ),
        ("expected `;`", _("A semicolon seems to be missing."), _("Look at the end of this line.")),
        ("delimiter", _("The brackets do not match."), _("Indent the program evenly, and the place will show.")),
        (
            "`main` function not found",
            _("The program has no `main` function."),
            _("Submit a whole program, which reads the input and prints the answer."),
        ),
    ],
    "any": [
        (
            r"[Ee]xpected",
            _("The compiler cannot read this line."),
            _("Look for a missing bracket, comma or semicolon, here or on the line before."),
        ),
    ],
}

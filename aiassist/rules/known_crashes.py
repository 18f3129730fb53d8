"""What crashes mean. Patterns are matched against the error and the judge's note.

On a hidden test, they are matched against the exception's name alone.
"""

from django.utils.translation import gettext_noop as _

from aiassist.rules.catalogue import Catalogue

CRASHES: Catalogue = {
    "python": [
        (
            r"ValueError: (invalid literal for int|could not convert).*'\S+ +\S",
            _("It turned a whole line into one number, but the line holds several values."),
            _("Split the line first, and convert each part."),
        ),
        (
            r"ValueError: (invalid literal for int|could not convert)",
            _("It turned text into a number, but the text is not that kind of number."),
            _("Compare what you read, line by line, with the input format."),
        ),
        (
            r"ValueError: .*(values to unpack|unpack)",
            _("The number of values differs from the number of names that receive them."),
            _("Compare what you read, line by line, with the input format."),
        ),
        (
            "ValueError: Exceeds the limit",
            _("An integer has too many digits to convert to or from text."),
            _("See whether the statement asks for a remainder. If not, `sys.set_int_max_str_digits` lifts the limit."),
        ),
        (
            "ValueError",
            _("A function got a value that it cannot work with."),
            _(
                "Often it is input in another form than you expect, `min` or `max` of nothing, or the root of a "
                "negative number."
            ),
        ),
        (
            r"EOFError|StopIteration",
            _("It read more input than there is."),
            _("Each `input()` takes a whole line. Check which values share a line."),
        ),
        (
            "IndexError",
            _("It used a position that the list or string does not have."),
            _("Positions run from 0 to the length minus 1. Think of the last step of the loop, and of an empty list."),
        ),
        (
            "KeyError",
            _("It looked up a key that is not in the dictionary or set."),
            _("Think of the first time that a key is seen, and of numbers that are still text."),
        ),
        (
            "RecursionError",
            _("The recursion went too deep."),
            _(
                "Check that it always reaches its base case. If it does, raise the limit with "
                "`sys.setrecursionlimit`, or use a loop."
            ),
        ),
        (
            r"NameError: (?:global )?name '(raw_input|xrange)'",
            _("`{0}` belongs to Python 2."),
            _("Python 3 has `input` and `range`."),
        ),
        (
            "UnboundLocalError",
            _("A function read a variable before giving it a value."),
            _("A name that a function assigns to is its own, unless it is declared `global` or `nonlocal`."),
        ),
        (
            "NameError",
            _("It used a name that has no value at that point."),
            _("Check the spelling and the imports, and that the line which sets it always runs first."),
        ),
        (
            r"TypeError: .*NoneType|AttributeError: 'NoneType",
            _("It used `None` as if it were a value."),
            _("A function with no `return` gives `None`, and so do methods such as `sort` and `append`."),
        ),
        (
            r"TypeError: .*\bstr\b",
            _("It mixed text with something that is not text."),
            _("Input is text until you convert it."),
        ),
        (
            r"TypeError: .*\bfloat\b",
            _("A real number stands where it cannot."),
            _("`/` always gives a real number; `//` keeps to integers."),
        ),
        (
            r"TypeError: .*not callable",
            _("It called something that is not a function."),
            _("A variable may have taken a function's name, such as `sum` or `list`, or an operator may be missing."),
        ),
        (
            "TypeError",
            _("A value has the wrong type for what is done with it."),
            _("Check the type of each value, and the number of arguments."),
        ),
        (
            "AttributeError",
            _("It asked a value for a method or field that it does not have."),
            _("Check the spelling, and the value's type."),
        ),
        (
            r"ModuleNotFoundError|ImportError",
            _("It imports something that the judge does not have."),
            _("Check the spelling, and keep to the standard library."),
        ),
        (
            "OverflowError",
            _("A number grew too large for floating point."),
            _("Keep to integers, or take remainders as you go."),
        ),
    ],
    "c": [
        # What a checked build reports. These may stem from a hidden test, so they quote nothing.
        (
            "used uninitialized",
            _("What it does depends on a variable that was never given a value, most likely one of this line."),
            _("A local variable does not start at 0. Follow each way from its declaration to its first use."),
        ),
        (
            r"^index \S+ out of bounds|-buffer-(over|under)flow|use-after-poison|unknown-crash",
            _("It used a position outside an array."),
            _(
                "Positions run from 0 to the size minus 1. Check the size against the largest input. A string must "
                "end in `\\0`, which needs a place too."
            ),
        ),
        (
            r"!(this->)?empty\(\)",
            _("It took from an empty container or string."),
            _("Check that there is something in it first."),
        ),
        (
            r"^signed integer overflow|^negation of|^division of|outside the range of representable",
            _("A calculation left the range of its type."),
            _(
                "An `int` holds about 2 × 10⁹. What counts is the type of the operands, and not that of the variable "
                "which gets the result."
            ),
        ),
        (
            r"^shift exponent",
            _("It shifted a number by a negative amount, or by more bits than its type has."),
            _("A plain `1` is an `int`, with 32 bits."),
        ),
        (
            r"^variable length array",
            _("It made an array whose size is zero or negative."),
            _("Check that the size has been read before the array is declared."),
        ),
        (
            "reached the end of a value-returning",
            _("A function ended without returning its value."),
            _("Every way through it needs a `return`. One that gives nothing back is `void`."),
        ),
        (
            "null pointer",
            _("It followed a null pointer."),
            _("Check that the pointer is set on every way to this line, and that the container is not empty."),
        ),
        (
            r"use-after-(free|scope)|double-free|attempting free",
            _("It used memory that it had given up, or freed what it does not own."),
            _(
                "A pointer, reference or iterator is no longer valid once its container grows or its variable's block "
                "ends."
            ),
        ),
        (
            "-param-overlap",
            _("It copied between two stretches of memory that overlap."),
            _("`strcpy` and `memcpy` cannot do that. `memmove` can."),
        ),
        (r"^passing zero to", _("It asked for the first or last set bit of 0, which has none."), _("Treat 0 apart.")),
        (
            r"out_of_range|Assertion .__(n|pos) <=? (this->)?size",
            _("It used a position that the container or string does not have."),
            _(
                "Positions run from 0 to the size minus 1. Think of the last step of the loop, and of an empty "
                "container."
            ),
        ),
        (
            r"length_error|bad_array_new_length|requested allocation size|negative-size-param|calloc parameters",
            _("It asked for a container of a negative or enormous size."),
            _("Check that the size has been read before it is used."),
        ),
        (
            "invalid_argument",
            _("It turned text into a number, but the text is not one."),
            _("Compare what you read with the input format."),
        ),
        (
            r"stack smashing|buffer overflow|free\(\)|malloc\(\)|corrupt",
            _("It wrote outside an array, or freed memory twice."),
            _("Check each array's size against the largest input. A string needs one more place for its end."),
        ),
        (
            r"SEGV|SIGBUS|^BUS|[Ss]egmentation",
            _("It touched memory that is not its own."),
            _(
                "Look for an index outside an array, a missing `&` in `scanf`, an empty container, or recursion that "
                "never stops."
            ),
        ),
        (
            r"SIGILL|^ILL|SIGTRAP",
            _("It reached a place that the compiler took to be impossible."),
            _("Look for a function that ends without returning its value, or a division by zero."),
        ),
    ],
    "java": [
        (
            r"InputMismatchException|NumberFormatException",
            _("It read a number, but the input there is not that kind of number."),
            _("The value may be too large for an `int`, or the line may hold several values."),
        ),
        (
            "NoSuchElementException",
            _("It read more input than there is, or took from an empty collection."),
            _("Compare what you read with the input format, and use one `Scanner` only."),
        ),
        (
            "IndexOutOfBounds",
            _("It used a position that the array, list or string does not have."),
            _("Positions run from 0 to the length minus 1. Think of the last step of the loop, and of an empty list."),
        ),
        (
            "NullPointerException",
            _("It used `null` as if it were an object."),
            _(
                "`readLine` gives `null` when the input has ended, and a map does for a missing key. An array of "
                "objects starts full of it."
            ),
        ),
        (
            "NegativeArraySizeException",
            _("It asked for an array of negative size."),
            _("The size may have overflowed an `int`."),
        ),
        (
            "ConcurrentModificationException",
            _("It changed a collection while looping over it."),
            _("Loop over a copy, or make the changes afterwards."),
        ),
        ("EmptyStackException", _("It took from an empty stack."), _("Check that there is something on it first.")),
        (
            "Comparison method violates",
            _("A comparator contradicts itself."),
            _("It must give 0 for equal values, and a subtraction in it can overflow."),
        ),
        (
            "IllegalFormat",
            _("A format does not fit the value that it prints."),
            _("`%d` takes an integer, and `%f` a real number."),
        ),
    ],
    "javascript": [
        (
            r"ReferenceError: (prompt|readline|alert|document|window) is",
            _("`{0}` is not built into Node.js."),
            _("Read standard input through the `fs` module, and print with `console.log`."),
        ),
        (
            "ReferenceError",
            _("It used a name that has no value at that point."),
            _("Check the spelling, and that it is declared before it is used."),
        ),
        (
            r"propert(y|ies) .*of (undefined|null)",
            _("It used `undefined` as if it were a value."),
            _("An index past the end of an array gives `undefined`, and so does a line of input that is not there."),
        ),
        (
            "BigInt",
            _("A BigInt was mixed with an ordinary number, or made from something that is no integer."),
            _("Convert both sides, and trim the input."),
        ),
        ("Assignment to constant", _("It changed a `const`."), _("Declare it with `let`.")),
        (
            "Cannot find module",
            _("It imports something that the judge does not have."),
            _("Only the modules of Node.js itself are available."),
        ),
        (
            "TypeError",
            _("A value has the wrong type for what is done with it."),
            _("Check the spelling of methods, and look for a value that is `undefined`."),
        ),
        (
            r"RangeError(?!: Maximum call)",
            _("A size or a depth is out of range."),
            _("Look for recursion that goes too deep, or an array whose length is negative or not a number."),
        ),
    ],
    "go": [
        ("nil map", _("It wrote to a map that was never made."), _("Create it with `make` first.")),
        (
            r"nil pointer|invalid memory address",
            _("It followed a pointer that is `nil`."),
            _("Check that it is set on every way to this line."),
        ),
        (
            "deadlock",
            _("Every goroutine is waiting for another."),
            _("Look for a channel that nothing sends to or closes."),
        ),
    ],
    "rust": [
        (
            r"ParseIntError|ParseFloatError",
            _("It turned text into a number, but the text is not that kind of number."),
            _("Trim the line, split it if it holds several values, and use a type that is wide enough."),
        ),
        (
            "on a `None` value",
            _("It unwrapped a value that is not there."),
            _("It may have read more input than there is, or taken from an empty collection."),
        ),
        (
            "with overflow",
            _("A calculation left the range of its type."),
            _("Use a wider type. A `usize` cannot go below 0."),
        ),
    ],
    "any": [
        (
            r"ZeroDivisionError|ArithmeticException|SIGFPE|^FPE|^division by zero|divide by zero|divisor of zero",
            _("It divided by zero, or took a remainder by zero."),
            _("Find the input that makes the divisor 0, and treat that case apart."),
        ),
        (
            r"out of (range|bounds)",
            _("It used a position that the array or string does not have."),
            _("Positions run from 0 to the length minus 1. Think of the last step of the loop, and of an empty array."),
        ),
        (
            r"StackOverflowError|Maximum call stack|stack[ -]overflow|overflowed its stack|SIGSEGV",
            _("It ran out of stack, most likely through recursion that went too deep."),
            _("Check that it always reaches its base case. If it does, use a loop instead."),
        ),
        (
            "Assertion",
            _("One of its own assertions failed."),
            _("Find the input for which what it assumes does not hold."),
        ),
        (
            r"FileNotFound|PermissionError|ENOENT",
            _("It opened a file that is not there, or that it may not use."),
            _("The input comes on standard input, and the answer goes to standard output."),
        ),
        (
            r"MemoryError|bad_alloc",
            _("It asked for more memory than there is."),
            _("Work out the size of your largest array for the largest input."),
        ),
        (
            "SIGABRT",
            _("It stopped itself, as a failed check or damaged memory makes it do."),
            _("Look for a write outside an array."),
        ),
        (
            r"exit code \d+",
            _("It ended with an exit code other than 0, which counts as a crash even if the output is right."),
            _("Let it end normally, or exit with 0."),
        ),
    ],
}

// Reads arguments into the types that a student's C++ function takes, and writes its result. It comes after their
// code, and knows containers by what they can do, so that it adds few headers and no names to theirs.
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <utility>
#ifdef ASSAY_FLOATS
#include <charconv>
#endif

namespace assay {
// <unistd.h> would clash with globals called `pipe` or `link`.
int duplicate_to(int, int) asm("dup2");
int control(int, int, ...) asm("fcntl");

struct Int {};
struct Float {};
struct Bool {};
struct Str {};
template <class> struct List {};
template <class> struct Optional {};
template <class...> struct Tuple {};
template <class, class> struct Dict {};
template <class...> struct Types {};
template <class> constexpr bool never = false;
template <class T> using Plain = std::remove_cvref_t<T>;

static std::FILE* channel;
static char *at, *end;
static bool ended;

[[noreturn]] static void fail(const char* message) {
    ended = true;
    std::fflush(stdout);
    std::fprintf(stderr, "\n%s\n", message);
    std::_Exit(1);
}

// Before any initialiser of theirs can print.
[[gnu::constructor(101)]] static void start() {
    channel = fdopen(control(1, 0, 3), "w");
    duplicate_to(2, 1);
    std::fseek(stdin, 0, SEEK_END);
    long size = std::ftell(stdin);
    std::rewind(stdin);
    at = static_cast<char*>(std::malloc(size + 1));
    *(end = at + std::fread(at, 1, size, stdin)) = 0;
    std::atexit([] { if (!ended) fail("The program ended before the function returned."); });
}

// The arguments were checked against the signature before they came here, so separators need no reading.
static char peek() {
    while (at < end && (*at <= ' ' || *at == ',' || *at == ':')) ++at;
    return *at;
}
static bool skip(char wanted) { return peek() == wanted && ++at; }
static void put(char letter) { putc_unlocked(letter, channel); }
static void put(const char* text) { while (*text) put(*text++); }

[[maybe_unused]] static unsigned hex() {
    char digits[] = {at[0], at[1], at[2], at[3], 0};
    at += 4;
    return std::strtoul(digits, nullptr, 16);
}

// Decodes in place, and returns the end of the text.
[[maybe_unused]] static char* unescape() {
    char* out = at;
    while (*at != '"') {
        char letter = *at++;
        if (letter != '\\') *out++ = letter;
        else if ((letter = *at++) != 'u')
            *out++ = letter == 'n' ? 10 : letter == 't' ? 9 : letter == 'r' ? 13 : letter == 'b' ? 8 : letter == 'f' ? 12 : letter;
        else {
            unsigned code = hex();
            if (code >> 10 == 0x36) at += 2, code = 0x10000 + ((code & 1023) << 10) + (hex() & 1023);
            int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
            *out++ = (more ? 0xff80 >> more : 0) | code >> 6 * more;
            while (more--) *out++ = 0x80 | (code >> 6 * more & 63);
        }
    }
    ++at;
    return out;
}

template <class T> concept Number = (std::is_arithmetic_v<T> || std::is_same_v<T, __int128>) && !std::is_same_v<T, bool>;
template <class T> concept Text = requires(T text) { text.substr(0); T(at, at); };  // a string, or a view of one
template <class T> concept Growing = !Text<T> && requires(T list) { list.push_back(typename T::value_type{}); };
template <class T> concept Range = !Text<T> && requires(T items) { items.begin() != items.end(); };
template <class T> concept Mapping = requires { typename T::mapped_type; };
template <class T> concept Maybe = requires(T maybe) { maybe.has_value(); *maybe; };
template <class T, std::size_t size> concept Fixed = std::tuple_size<T>::value == size;

struct Json {
    template <class T, class Shape> static void read(T&, Shape) {
        static_assert(never<T>, "A parameter has the wrong type. " ASSAY_EXPECTED);
    }
    template <Number T> static void read(T& value, Int) {
        bool negative = skip('-');
        unsigned long long size = 0;
        while (*at >= '0' && *at <= '9') size = size * 10 + (*at++ - '0');
        long long whole = negative ? -size : size;
        value = static_cast<T>(whole);
        if (static_cast<long double>(value) != whole) fail("An argument does not fit its parameter's type. Use long long.");
    }
#ifdef ASSAY_FLOATS
    template <class T> requires std::is_floating_point_v<T> static void read(T& value, Float) {
        double number = 0;
        peek();
        at += std::from_chars(at, end, number).ptr - at;
        value = number;
    }
    template <Number T> static void write(const T& value, Float) {
        char text[32] = {};
        std::to_chars(text, text + 31, static_cast<double>(value));
        put(__builtin_isfinite(static_cast<double>(value)) ? text : value != value ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
    }
#endif
    static void read(bool& value, Bool) { at += (value = peek() == 't') ? 4 : 5; }
    template <Text T> static void read(T& value, Str) {
        skip('"');
        char* first = at;
        value = T(first, unescape());
    }
    static void read(char& value, Str) {
        skip('"');
        char* first = at;
        if (unescape() != first + 1) fail("An argument does not fit in a char. Use string.");
        value = *first;
    }
    template <Growing T, class Item> static void read(T& list, List<Item>) {
        for (skip('['); !skip(']');) append(list, Item{});
    }
    template <Growing T, class... Items> static void read(T& list, Tuple<Items...>) {
        skip('['), (append(list, Items{}), ...), skip(']');
    }
    template <class T, class... Items> requires Fixed<T, sizeof...(Items)> static void read(T& tuple, Tuple<Items...>) {
        skip('[');
        [&]<std::size_t... index>(std::index_sequence<index...>) {
            (read(get<index>(tuple), Items{}), ...);
        }(std::index_sequence_for<Items...>{});
        skip(']');
    }
    template <Mapping T, class Key, class Item> static void read(T& map, Dict<Key, Item>) {
        for (skip('{'); !skip('}');) {
            typename T::key_type key{};
            if constexpr (std::is_same_v<Key, Int>) skip('"'), read(key, Key{}), skip('"');
            else read(key, Key{});
            read(map[key], Item{});
        }
    }
    template <Maybe T, class Item> static void read(T& maybe, Optional<Item>) {
        if (peek() == 'n') at += 4;
        else read(maybe.emplace(), Item{});
    }
    template <class T, class Item> static void append(T& list, Item) {
        typename T::value_type item{};
        read(item, Item{});
        list.push_back(std::move(item));
    }

    template <class T, class Shape> static void write(const T&, Shape) {
        static_assert(never<T>, "The result has the wrong type. " ASSAY_EXPECTED);
    }
    template <Number T> static void write(const T& value, Int) {
        if constexpr (std::is_floating_point_v<T>) std::fprintf(channel, "%.21Lg", static_cast<long double>(value));
        else {
            char text[41] = {}, *first = text + 40;
            T rest = value;
            do *--first = '0' + (rest < 0 ? -(rest % 10) : rest % 10);
            while (rest /= 10);
            put(value < 0 ? "-" : ""), put(first);
        }
    }
    template <class T> requires std::is_same_v<T, bool> static void write(const T& value, Bool) { put(value ? "true" : "false"); }
    template <Text T> static void write(const T& text, Str) { quote(text.data(), text.size()); }
    static void write(const char& letter, Str) { quote(&letter, 1); }
    static void write(const char* const& text, Str) { quote(text, __builtin_strlen(text)); }
    template <Range T, class Item> static void write(const T& items, List<Item>) {
        const char* separator = "";
        put('[');
        for (const typename T::value_type& item : items) put(std::exchange(separator, ", ")), write(item, Item{});
        put(']');
    }
    template <Growing T, class First, class... Items> static void write(const T& items, Tuple<First, Items...>) {
        constexpr bool real = std::is_floating_point_v<typename T::value_type>;
        write(items, List<std::conditional_t<real && (std::is_same_v<Items, Float> || ...), Float, First>>{});
    }
    template <class T, class... Items> requires Fixed<T, sizeof...(Items)> static void write(const T& tuple, Tuple<Items...>) {
        [&]<std::size_t... index>(std::index_sequence<index...>) {
            ((put(index ? ", " : "["), write(get<index>(tuple), Items{})), ...);
        }(std::index_sequence_for<Items...>{});
        put(']');
    }
    template <Mapping T, class Key, class Item> static void write(const T& map, Dict<Key, Item>) {
        const char *separator = "", *mark = std::is_same_v<Key, Int> ? "\"" : "";
        put('{');
        for (const auto& [key, item] : map)
            put(std::exchange(separator, ", ")), put(mark), write(key, Key{}), put(mark), put(": "), write(item, Item{});
        put('}');
    }
    template <class T, class Item> static void write(const T& maybe, Optional<Item>) {
        if constexpr (!Maybe<T>) write(maybe, Item{});
        else if (maybe) write(*maybe, Item{});
        else put("null");
    }
    static void quote(const char* text, std::size_t size) {
        put('"');
        for (; size--; ++text) {
            if (static_cast<unsigned char>(*text) < ' ') std::fprintf(channel, "\\u%04x", *text);
            else put(*text == '"' || *text == '\\' ? "\\" : ""), put(*text);
        }
        put('"');
    }
};

template <class T, class Shape> void finish(const T& result, Shape) {
    Json::write(result, Shape{});
    put('\n');
    std::fclose(channel);
    ended = true;
    std::exit(0);
}
}

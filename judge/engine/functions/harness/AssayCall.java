// Each is named, or a student's own class called LinkedList or Type would take its place.
import java.io.OutputStream;
import java.lang.Character;
import java.lang.Class;
import java.lang.Number;
import java.lang.Thread;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Calls a student's Java method with arguments of the types that it takes. A shape is a type, such as {"list", {"int"}}.
 * It is compiled with each submission, so it does without lambdas and streams, which are slow to compile and to start.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
final class AssayCall extends Thread {
    private static byte[] given;
    private static int at;
    private static volatile boolean ended;
    private static String expected;
    private static boolean anyOrder;
    private static final StringBuilder text = new StringBuilder();

    /** As a shutdown hook. */
    public void run() {
        if (!ended) fail("The program ended before the function returned.");
    }

    static void call(String[] classes, String[] names, Object[][] shapes, boolean textual, boolean unordered, String head) throws Throwable {
        OutputStream channel = System.out;
        System.setOut(System.err);
        expected = head;
        anyOrder = unordered;
        given = System.in.readAllBytes();
        given = Arrays.copyOf(given, given.length + 1); // so that a last number ends
        Runtime.getRuntime().addShutdownHook(new AssayCall());
        Object[] arguments = new Object[shapes.length];
        Method method = find(classes, names, shapes, arguments);
        given = null;
        try {
            Object owner = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                owner = constructor.newInstance();
            }
            method.setAccessible(true);
            Object result = method.invoke(owner, arguments);
            write(textual && result instanceof char[] ? new String((char[]) result) : result);
        } catch (NoSuchMethodException error) {
            fail("The class needs a constructor with no parameters.");
        } catch (Throwable error) {
            throw error instanceof InvocationTargetException ? error.getCause() : error;
        } finally {
            ended = true;
        }
        channel.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        channel.flush();
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    private static void fail(String message) {
        System.err.println("\nError: " + message);
        Runtime.getRuntime().halt(1);
    }

    private static Method find(String[] classes, String[] names, Object[][] shapes, Object[] arguments) throws Exception {
        String complaint = "No method has that name and that many parameters.";
        for (String owner : classes) {
            Method[] methods = Class.forName(owner, false, AssayCall.class.getClassLoader()).getDeclaredMethods();
            // A private method of the same name is a helper, unless there is no other.
            for (int hidden : new int[] {0, Modifier.PRIVATE}) {
                for (Method method : methods) {
                    if (!Arrays.asList(names).contains(method.getName()) || method.getParameterCount() != shapes.length) continue;
                    if ((method.getModifiers() & Modifier.PRIVATE) != hidden || method.isBridge()) continue;
                    try {
                        at = 0;
                        for (int i = 0; i < shapes.length; i++) arguments[i] = read(shapes[i], method.getGenericParameterTypes()[i]);
                        if (method.getReturnType() != void.class) return method;
                        complaint = "The method returns nothing.";
                    } catch (IllegalArgumentException | ArithmeticException error) {
                        complaint = error instanceof ArithmeticException ? "An argument does not fit in an int." : "A parameter has the wrong type.";
                    }
                }
            }
        }
        fail(complaint + " " + expected);
        return null;
    }

    /** The arguments were checked against the signature before they came here, so separators need no reading. */
    private static boolean skip(char wanted) {
        while (given[at] <= ' ' || given[at] == ',' || given[at] == ':') at++;
        if (given[at] != wanted) return false;
        at++;
        return true;
    }

    private static Class raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return raw(((GenericArrayType) type).getGenericComponentType()).arrayType();
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        return type instanceof Class ? (Class) type : Object.class;
    }

    private static Type part(Type type, int index) {
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[index];
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    private static Object fitting(Class wanted, Object... choices) {
        for (Object choice : choices) if (wanted.isInstance(choice)) return choice;
        throw new IllegalArgumentException();
    }

    private static Object read(Object[] shape, Type type) {
        Class wanted = raw(type);
        switch ((String) shape[0]) {
            case "optional":
                if (wanted.isPrimitive()) throw new IllegalArgumentException();
                Object present = null;
                if (skip('n')) at += 3;
                else present = read((Object[]) shape[1], wanted == Optional.class ? part(type, 0) : type);
                return wanted == Optional.class ? Optional.ofNullable(present) : present;
            case "int":
                long whole = whole();
                if (wanted == long.class || wanted == Long.class) return whole;
                if (wanted == int.class || wanted == Integer.class) return Math.toIntExact(whole);
                if (wanted == double.class || wanted == Double.class) return (double) whole;
                return fitting(wanted, whole, BigInteger.valueOf(whole));
            case "float":
                double real = real();
                return wanted == double.class ? real : wanted == float.class ? (Object) (float) real : fitting(wanted, real, (float) real);
            case "bool":
                boolean truth = skip('t');
                at += truth ? 3 : 5;
                return wanted == boolean.class ? truth : fitting(wanted, truth);
            case "str":
                String string = string();
                if (string.length() == 1 && (wanted == char.class || wanted == Character.class)) return string.charAt(0);
                return wanted == char[].class ? string.toCharArray() : fitting(wanted, string);
            case "dict":
                Map map = (Map) fitting(wanted, new LinkedHashMap(), new TreeMap());
                boolean numbered = ((Object[]) shape[1])[0].equals("int");
                for (skip('{'); !skip('}');) {
                    if (numbered) skip('"');
                    Object key = read((Object[]) shape[1], part(type, 0));
                    if (numbered) skip('"');
                    map.put(key, read((Object[]) shape[2], part(type, 1)));
                }
                return map;
            default:
                skip('[');
                Object kind = shape.length == 2 ? ((Object[]) shape[1])[0] : "";
                boolean flat = kind.equals("int") ? wanted == long[].class || wanted == int[].class : kind.equals("float") && wanted == double[].class;
                return flat ? numbers(wanted) : items(shape, wanted, part(type, 0));
        }
    }

    private static Object items(Object[] shape, Class wanted, Type itemType) {
        List list = wanted.isArray() ? new ArrayList() : (List) fitting(wanted, new ArrayList(), new LinkedList());
        while (!skip(']')) list.add(read((Object[]) shape[1 + list.size() % (shape.length - 1)], itemType));
        if (!wanted.isArray()) return list;
        Object array = Array.newInstance(wanted.getComponentType(), list.size());
        for (int i = 0; i < list.size(); i++) Array.set(array, i, list.get(i));
        return array;
    }

    /** With no object for each number. */
    private static Object numbers(Class wanted) {
        boolean real = wanted == double[].class;
        long[] longs = new long[4];
        int size = 0;
        for (; !skip(']'); size++) {
            if (size == longs.length) longs = Arrays.copyOf(longs, 2 * size);
            longs[size] = real ? Double.doubleToRawLongBits(real()) : whole();
        }
        if (wanted == long[].class) return Arrays.copyOf(longs, size);
        double[] doubles = new double[real ? size : 0];
        int[] ints = new int[real ? 0 : size];
        for (int i = 0; i < doubles.length; i++) doubles[i] = Double.longBitsToDouble(longs[i]);
        for (int i = 0; i < ints.length; i++) ints[i] = Math.toIntExact(longs[i]);
        return real ? doubles : ints;
    }

    private static long whole() {
        boolean negative = skip('-');
        long size = 0;
        while (given[at] >= '0' && given[at] <= '9') size = size * 10 + given[at++] - '0';
        return negative ? -size : size;
    }

    /** Double.parseDouble takes most of a second for a million numbers, so it gets only the unusual ones. */
    private static double real() {
        double sign = skip('-') ? -1 : 1, scale = 0;
        int first = at;
        long digits = 0;
        for (; digits < 100_000_000_000_000_000L && scale < 1e22; at++) {
            if (given[at] == '.') scale = 1;
            else if (given[at] < '0' || given[at] > '9') break;
            else {
                digits = digits * 10 + given[at] - '0';
                scale *= 10;
            }
        }
        int plain = at;
        while (given[at] >= '-' && given[at] <= '9' || given[at] == '+' || (given[at] | 32) == 'e') at++;
        double value = at == plain ? quotient(digits, Math.max(scale, 1)) : -1;
        return sign * (value >= 0 ? value : Double.parseDouble(new String(given, first, at - first, StandardCharsets.ISO_8859_1)));
    }

    /** Correctly rounded, by way of Dekker's exact product; or -1 where it lies too near the middle of two doubles. */
    private static double quotient(long digits, double scale) {
        double rough = digits / scale, product = rough * scale, a = upperHalf(rough), b = upperHalf(scale);
        double error = a * b - product + a * (scale - b) + (rough - a) * b + (rough - a) * (scale - b);
        double step = ((double) digits - product + (digits - (long) (double) digits) - error) / scale;
        return rough + step * 0.999999 == rough + step * 1.000001 ? rough + step : -1;
    }

    private static double upperHalf(double value) {
        double spread = value * 134217729;
        return spread - (spread - value);
    }

    private static String string() {
        skip('"');
        StringBuilder string = new StringBuilder();
        while (true) {
            int first = at;
            while (given[at] != '"' && given[at] != '\\') at++;
            string.append(new String(given, first, at - first, StandardCharsets.UTF_8));
            if (given[at++] == '"') return string.toString();
            int escape = "ntrbf\"\\/".indexOf(given[at++]);
            if (escape >= 0) string.append("\n\t\r\b\f\"\\/".charAt(escape));
            else string.append((char) Integer.parseInt(new String(given, (at += 4) - 4, 4, StandardCharsets.ISO_8859_1), 16));
        }
    }

    private static void write(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) text.append(value);
        else if (value instanceof CharSequence || value instanceof Character) quote(value.toString());
        else if (value instanceof long[]) text.append(Arrays.toString((long[]) value));
        else if (value instanceof int[]) text.append(Arrays.toString((int[]) value));
        else if (value instanceof double[]) text.append(Arrays.toString((double[]) value));
        else if (value instanceof Optional) write(((Optional) value).orElse(null));
        else if (value instanceof Map.Entry) write(new Object[] {((Map.Entry) value).getKey(), ((Map.Entry) value).getValue()});
        else if (value instanceof Collection && (anyOrder || !(value instanceof Set))) write(((Collection) value).toArray());
        else if (value.getClass().isArray()) {
            text.append('[');
            for (int i = 0; i < Array.getLength(value); i++) {
                if (i > 0) text.append(", ");
                write(value instanceof Object[] ? ((Object[]) value)[i] : Array.get(value, i));
            }
            text.append(']');
        } else if (value instanceof Map) {
            int first = text.append('{').length();
            for (Map.Entry entry : ((Map<?, ?>) value).entrySet()) {
                if (text.length() > first) text.append(", ");
                quote(String.valueOf(entry.getKey()));
                text.append(": ");
                write(entry.getValue());
            }
            text.append('}');
        } else fail("A result cannot hold a " + value.getClass().getSimpleName() + ". " + expected);
    }

    private static void quote(String string) {
        text.append('"');
        for (char letter : string.toCharArray()) {
            if (letter < ' ' || Character.isSurrogate(letter)) text.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            else text.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
        }
        text.append('"');
    }
}

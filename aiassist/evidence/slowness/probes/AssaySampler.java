/** Starts the class that it is given, and writes a line for each stack of a running thread, every few milliseconds. */
public final class AssaySampler extends Thread {
    private static final int DEPTH = 32;

    public static void main(String[] words) throws Exception {
        var sampler = new AssaySampler();
        sampler.setDaemon(true);
        sampler.start();
        var main = Class.forName(words[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
    }

    @Override
    public void run() {
        var threads = new Thread[16];
        try (var file = new java.io.FileOutputStream("/tmp/assay-samples")) {
            while (true) {
                sleep(4);
                for (int at = Thread.enumerate(threads) - 1; at >= 0; at--) {
                    if (threads[at] != this && threads[at].getState() == State.RUNNABLE) {
                        file.write(row(threads[at].getStackTrace()).getBytes());
                    }
                }
            }
        } catch (java.io.IOException | InterruptedException ended) {
            // The samples so far will do.
        }
    }

    private static String row(StackTraceElement[] frames) {
        var row = new StringBuilder();
        for (int at = 0; at < Math.min(frames.length, DEPTH); at++) {
            row.append(' ').append(frames[at].getFileName()).append(':').append(frames[at].getLineNumber());
        }
        return frames.length == 0 ? "" : row.append('\n').toString();
    }
}

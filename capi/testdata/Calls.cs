// Makes random calls of cuRAND through P/Invoke, as ManagedCuda does, and prints each status and output.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;

static class Calls
{
    const string Library = "libcurand.so.10";
    struct Generator { public IntPtr Pointer; }

    [DllImport(Library)] static extern int curandCreateGeneratorHost(ref Generator g, int type);
    [DllImport(Library)] static extern int curandDestroyGenerator(Generator g);
    [DllImport(Library)] static extern int curandSetPseudoRandomGeneratorSeed(Generator g, ulong seed);
    [DllImport(Library)] static extern int curandSetGeneratorOffset(Generator g, ulong offset);
    [DllImport(Library)] static extern int curandSetGeneratorOrdering(Generator g, int ordering);
    [DllImport(Library)] static extern int curandSetQuasiRandomGeneratorDimensions(Generator g, uint dims);
    [DllImport(Library)] static extern int curandGenerateSeeds(Generator g);
    [DllImport(Library)] static extern int curandGenerate(Generator g, [Out] uint[] output, UIntPtr n);
    [DllImport(Library)] static extern int curandGenerateUniformDouble(Generator g, [Out] double[] output, UIntPtr n);
    [DllImport(Library)] static extern int curandGenerateNormal(Generator g, [Out] float[] output, UIntPtr n, float mean, float sd);

    static string Call(Generator g, Random random)
    {
        int n = random.Next(1 << random.Next(19));
        var length = (UIntPtr)n;
        var words = new uint[n];
        var doubles = new double[n];
        var floats = new float[n];
        switch (random.Next(9))
        {
            case 0: return "seed " + curandSetPseudoRandomGeneratorSeed(g, (ulong)n);
            case 1: return "offset " + curandSetGeneratorOffset(g, (ulong)n);
            case 2: return "ordering " + curandSetGeneratorOrdering(g, 100 + n % 5);
            case 3: return "dimensions " + curandSetQuasiRandomGeneratorDimensions(g, (uint)n % 3);
            case 4: return "seeds " + curandGenerateSeeds(g);
            case 5: return "uniform " + curandGenerateUniformDouble(g, doubles, length) + " " + doubles.Sum().ToString("R");
            case 6: return "normal " + curandGenerateNormal(g, floats, length, 1, 2) + " ~32 " + floats.LastOrDefault().ToString("R");
            default: return "words " + curandGenerate(g, words, length) + " " + words.Aggregate(0u, (hash, word) => hash * 31 + word);
        }
    }

    static void Main()
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
        var random = new Random(1);
        var lines = new StringWriter();
        foreach (int type in new[] { 100, 141, 161, 200, 203 })
        {
            // Mono stops threads with signals, and turns a fault into an exception. Both must go on working.
            var thread = new Thread(() =>
            {
                var g = new Generator();
                lines.WriteLine("create " + curandCreateGeneratorHost(ref g, type));
                for (int i = 0; i < 60; i++) lines.WriteLine(Call(g, random));
                lines.WriteLine("destroy " + curandDestroyGenerator(g));
                try { lines.WriteLine((type < 0 ? "" : null).Length); } catch (NullReferenceException) { lines.WriteLine("caught"); }
            });
            thread.Start();
            while (!thread.Join(5)) GC.Collect();
        }
        string map = File.ReadLines("/proc/self/maps").First(line => line.Contains("libcurand"));
        Console.Write("loaded " + map.Substring(map.IndexOf('/')) + "\n" + lines);
    }
}

// Prints, for each line of `codes.txt`, how many bytes reading that code allocates.

using System;
using System.IO;

static class Allocations
{
    static void Main()
    {
        foreach (var code in File.ReadAllLines("codes.txt"))
        {
            if (Plain.FromCode(code).ToCode() != code) throw new InvalidOperationException("the code has changed");
            var before = GC.GetAllocatedBytesForCurrentThread();
            Plain.FromCode(code);
            Console.WriteLine(GC.GetAllocatedBytesForCurrentThread() - before);
        }
    }
}

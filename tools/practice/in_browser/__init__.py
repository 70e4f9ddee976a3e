"""What runs under Pyodide. It may import only the standard library, NumPy and `check`."""

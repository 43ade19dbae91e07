$ x = (-b plus.minus sqrt(b^2 - 4 a c)) / (2 a) $

The words between the formulas are plain prose, and fill most of a line.

$ abs(x - 3) <= 10 / sqrt(2) $

The words between the formulas are plain prose, and fill most of a line.

$ ((a + 1) / b)^2 != root(3, y + 5) $

The words between the formulas are plain prose, and fill most of a line.

$ sum_(k = 1)^n k^2 > pi r^2 $

The words between the formulas are plain prose, and fill most of a line.

$ f(t) = mat(delim: "[", 1, 2; 3, 4) $

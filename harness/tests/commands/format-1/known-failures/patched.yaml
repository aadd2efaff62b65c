# The cases on which this runtime does not conform. Written by `loopdiff bless`.
tick: always

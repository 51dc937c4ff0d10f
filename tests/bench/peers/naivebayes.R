# R's side of the benchmark. Arguments: the part to run, and the data's folder.
suppressMessages(library(naivebayes))
arguments <- commandArgs(trailingOnly = TRUE)
if (arguments[1] != "large") quit()
path <- function(name) file.path(arguments[2], name)

# Prints the shortest of three runs, and returns the last one's result.
report <- function(job, work, per = 1, answers = FALSE) {
  seconds <- Inf
  for (run in 1:3) seconds <- min(seconds, system.time(result <- work())[["elapsed"]])
  answer <- if (answers) sprintf(', "answer": [%s]', toString(result[1:5, 1])) else ""
  cat(sprintf('{"job": "%s", "seconds": %g%s}\n', job, seconds / per, answer))
  invisible(result)
}

rows <- file.size(path("labels.bin")) / 4
labels <- factor(readBin(path("labels.bin"), "integer", rows))
read_columns <- function(name, type, size) {
  values <- matrix(readBin(path(name), type, file.size(path(name)) / size), rows)
  colnames(values) <- paste0("x", seq_len(ncol(values)) - 1)
  values
}
numbers <- read_columns("numbers.bin", "double", 8)
names <- readLines(path("categories.txt"))
strings <- as.data.frame(apply(read_columns("codes.bin", "integer", 4), 2, function(codes) names[codes + 1]))
factors <- as.data.frame(lapply(strings, factor))

fit_and_score <- function(kind, fit, data, named, encode) {
  model <- report(paste0("fit, ", kind), fit)
  report(paste0("probabilities, ", kind), function() predict(model, data, type = "prob"), answers = TRUE)
  row <- as.list(named[1, ])
  report(paste0("classify, ", kind), function() for (i in 1:500) predict(model, encode(row), type = "prob"), 500)
}
fit_and_score("numeric", function() gaussian_naive_bayes(numbers, labels), numbers, numbers, function(row) t(unlist(row)))
fit_and_score("categorical", function() naive_bayes(factors, labels, laplace = 1), factors, strings, list2DF)

half <- ncol(numbers) / 2
mixed <- cbind(as.data.frame(numbers[, 1:half]), strings[, -(1:half)])
classes <- paste0("c", labels)
report("dataset and fit", function() naive_bayes(mixed, classes, laplace = 1))

small <- numbers[1:100000, ]
model <- report("kernel, fit", function() nonparametric_naive_bayes(small, labels[1:100000]))
report("kernel, probabilities", function() predict(model, small, type = "prob"))

// Counts the words of its input, and exits with the number of different ones.
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>

int main(int argc, char **argv)
{
    std::map<std::string, int> counts;
    for (std::string word; std::cin >> word;)
        counts[word]++;
    for (const auto &[word, count] : counts)
        std::cout << std::setw(12) << word << ' ' << count / 3.0 << '\n';
    std::cerr << argv[argc - 1] << ' ' << std::getenv("GIVEN") << std::endl;
    return static_cast<int>(counts.size());
}

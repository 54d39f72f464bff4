#include "core/import/formats/vrml/syntax.hpp"

#include "core/import/error.hpp"
#include "core/import/formats/vrml/tokens.hpp"

namespace twinray::importer::vrml {
namespace {

using Fields = decltype(Element::fields);

struct Prototype {
    Fields defaults;
    Tokens body;
    std::size_t bytes;
};

/// What all the parsers of one file share.
struct Context {
    std::deque<Element>& elements;
    const MemoryBudget& budget;
    std::map<std::string_view, Prototype> prototypes = {};
    std::size_t expanded_bytes = 0;
};

/// Parses a file, or a prototype's body for one instance.
class Parser {
public:
    Parser(Context& context, Tokens tokens, const Fields& arguments, int depth)
        : context_(context), tokens_(tokens), arguments_(arguments), depth_(depth) {}

    /// Up to the end of the text, or a closing brace.
    std::vector<const Element*> statements() {
        Field all;
        while (!tokens_.at_end() && !tokens_.at('}')) {
            const std::string_view word = tokens_.word();
            if (!declaration(word)) add_element(word, all);
        }
        return all.elements;
    }

    [[nodiscard]] Tokens& tokens() { return tokens_; }

private:
    /// Reads a statement that is no element, if the word starts one.
    bool declaration(std::string_view word) {
        if (word == "ROUTE") {
            for (int i = 0; i < 3; ++i) tokens_.word();
        } else if (word == "EXTERNPROTO") {
            tokens_.word();
            tokens_.skip_block();
            value();
        } else if (word == "PROTO") {
            const std::string_view name = tokens_.word();
            tokens_.expect('[');
            Fields defaults = fields(']');
            Tokens body = tokens_;
            body.expect('{');
            const std::size_t bytes = tokens_.skip_block();
            context_.prototypes.insert_or_assign(name, Prototype{std::move(defaults), body, bytes});
        } else {
            return false;
        }
        return true;
    }

    void add_element(std::string_view word, Field& field) {
        if (word == "NULL") return;
        if (word == "USE") {
            const auto known = named_.find(tokens_.word());
            if (known != named_.end()) field.elements.push_back(known->second);
            return;
        }
        const std::string_view name = word == "DEF" ? tokens_.word() : "";
        const std::string_view type = word == "DEF" ? tokens_.word() : word;
        tokens_.expect('{');
        Element element{std::string(type), "", fields('}')};
        if (context_.prototypes.contains(type)) element = expand(type, std::move(element.fields));
        if (!name.empty()) element.name = name;
        context_.budget.check_instances(context_.elements.size());
        field.elements.push_back(&context_.elements.emplace_back(std::move(element)));
        // A name is known only once its element is whole, so no element can contain itself.
        if (!name.empty()) named_[name] = field.elements.back();
    }

    /// An instance is the first element of its prototype's body.
    Element expand(std::string_view type, Fields arguments) {
        Prototype prototype = context_.prototypes.at(type);
        constexpr std::size_t memory_per_byte = 8;
        context_.budget.check_bytes(memory_per_byte * (context_.expanded_bytes += prototype.bytes));
        arguments.merge(prototype.defaults);
        const auto body = Parser(context_, prototype.body, arguments, depth_ + 1).statements();
        return body.empty() ? Element() : *body.front();
    }

    /// Those of an element or of a prototype's interface, up to and with the closing bracket.
    Fields fields(char closing) {
        check_depth(++depth_);
        Fields all;
        while (!tokens_.skip(closing)) {
            std::string_view name = tokens_.word();
            if (declaration(name)) continue;
            const bool is_event = name == "eventIn" || name == "eventOut";
            if (is_event || name == "field" || name == "exposedField") {
                tokens_.word();  // Its type.
                name = tokens_.word();
            }
            if (tokens_.skip("IS")) {
                const auto argument = arguments_.find(tokens_.word());
                if (argument != arguments_.end()) all[std::string(name)] = argument->second;
            } else if (!is_event) {
                all[std::string(name)] = std::make_shared<const Field>(value());
            }
        }
        --depth_;
        return all;
    }

    Field value() {
        Field field;
        if (!tokens_.skip('[')) {
            add_item(field);
            return field;
        }
        while (!tokens_.skip(']')) add_item(field);
        return field;
    }

    /// A run of numbers, or one item of another kind.
    void add_item(Field& field) {
        if (tokens_.at_number()) {
            while (tokens_.at_number()) field.numbers.push_back(tokens_.number());
        } else if (tokens_.at('"')) {
            field.strings.push_back(tokens_.string());
        } else if (const std::string_view word = tokens_.word();
                   word == "TRUE" || word == "FALSE") {
            field.numbers.push_back(word == "TRUE" ? 1 : 0);
        } else if (!declaration(word)) {
            add_element(word, field);
        }
    }

    Context& context_;
    Tokens tokens_;
    const Fields& arguments_;
    int depth_;
    std::map<std::string_view, const Element*> named_;
};

}  // namespace

const Field& Element::operator[](std::string_view field) const {
    static const Field absent;
    const auto found = fields.find(field);
    return found == fields.end() ? absent : *found->second;
}

const Element& Element::child(std::string_view field) const {
    static const Element absent;
    const auto& elements = (*this)[field].elements;
    return elements.empty() ? absent : *elements.front();
}

double Element::number(std::string_view field, double otherwise) const {
    const std::vector<double>& numbers = (*this)[field].numbers;
    return numbers.empty() ? otherwise : numbers.front();
}

void check_depth(int depth) {
    constexpr int deepest = 1000;
    if (depth > deepest) fail("its nodes are nested too deeply: the limit is {} levels", deepest);
}

Document::Document(std::string_view text, const MemoryBudget& budget) {
    if (text.starts_with("#VRML V1") || text.starts_with("#Inventor")) {
        fail("it is VRML 1, which Twinray does not read: export it as VRML 97");
    }
    Context context{elements_, budget};
    const Fields no_arguments;
    Parser parser(context, Tokens(text), no_arguments, 0);
    roots_ = parser.statements();
    if (!parser.tokens().at_end()) parser.tokens().expected("a node");
}

}  // namespace twinray::importer::vrml

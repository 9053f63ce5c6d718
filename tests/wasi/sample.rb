# A little of much, and an error at the end.
module Kitchen
  class Bowl < Struct.new(:noodles, :broth)
    def taste(spice = 1.5, *rest, lime: true, &block)
      case [noodles, broth]
      in [Integer => count, /coco(?<nut>nut)/] if count > 10**30 then "très #{count}"
      else rest.each_with_index.map { |item, at| item&.then(&block) || at }
      end
    rescue ArgumentError => error
      warn <<~TEXT
        #{error.message} at #{3r + 2i}
      TEXT
    end
  end
end
def unfinished(

name: peer-review-sample
version: 1.0.0
description: Six short, invented papers to review. The papers and their reference reviews are model-written.
world: peer-review
budget: { latencyMs: 300000 }
cases:
  - id: gated-retrieval
    prompt: Review the paper.
    paper:
      id: gated-retrieval
      title: 'Knowing When to Look: Gated Retrieval for Question Answering'
      abstract: >-
        Retrieval-augmented readers fetch passages for every question, even those that they can
        answer alone. We train a gate that skips retrieval when the reader is confident. On four
        benchmarks it removes 46% of retrieval calls with no loss of accuracy.
      text: >-
        Introduction


        Retrieval dominates the latency of open-domain question answering. We propose a new gate
        that decides, for each question, whether retrieval is worth its cost. Earlier systems
        retrieve always or never.


        Method


        The gate is a logistic model over the entropy of the reader's first draft and the frequency
        of the question's entities. It is trained on questions for which retrieval changed the
        answer. Its threshold is chosen on a development split.


        Experiments


        We use four question answering benchmarks and three readers. The gate outperforms two
        confidence baselines at every retrieval budget. We report means over five seeds with
        bootstrap confidence intervals. An ablation shows that entity frequency carries half of the
        gain.


        Conclusion


        Selective retrieval nearly halves the number of calls. The gate is less reliable on
        questions about recent events. We release the code and the gate labels.
    reviews:
      - modelWritten: true
        presentation: oral
        ratings:
          impact: 4
          substance: 4
          appropriateness: 4
          meaningfulComparison: 4
          soundness: 5
          originality: 4
          clarity: 4
          recommendation: 4
          confidence: 4
        comments: >-
          The paper trains a gate that lets a question answering reader skip retrieval when it is
          confident. The experiments are careful: four benchmarks, three readers, five seeds and
          confidence intervals, with sensible confidence baselines. The ablation on entity frequency
          is informative. I would like an error analysis of questions about recent events, where the
          gate is less reliable, and wall-clock latency beside the count of retrieval calls.
      - modelWritten: true
        presentation: oral
        ratings:
          impact: 4
          substance: 4
          appropriateness: 5
          meaningfulComparison: 4
          soundness: 4
          originality: 3
          clarity: 5
          recommendation: 4
          confidence: 3
        comments: >-
          A simple and useful idea, clearly written. Gating retrieval on draft entropy is close to
          earlier work on selective prediction, so the originality is moderate, but the evidence
          that it removes almost half of the calls is convincing. The released code and labels will
          help others. Please discuss the cost of producing the first draft, which the gate needs
          before it can decide.
      - modelWritten: true
        presentation: oral
        ratings:
          impact: 5
          substance: 4
          appropriateness: 4
          meaningfulComparison: 4
          soundness: 5
          originality: 4
          clarity: 4
          recommendation: 5
          confidence: 4
        comments: >-
          Strong submission. Retrieval cost matters in practice and the gate outperforms the
          baselines at every budget. The threshold is properly chosen on development data. One
          weakness is that all the benchmarks are in English, so entity frequency may transfer
          poorly to other languages.

  - id: emoji-sentiment
    prompt: Review the paper.
    paper:
      id: emoji-sentiment
      title: 'Emoji Features Improve Sentiment Analysis of Product Reviews'
      abstract: >-
        We add emoji counts to a sentiment classifier for product reviews. Accuracy rises from 81.2%
        to 83.0% on a corpus that we collected.
      text: >-
        Introduction


        Shoppers often put emoji in product reviews. We ask whether counting them helps a sentiment
        classifier. Sentiment analysis is important for many businesses.


        Method


        We take an off-the-shelf linear classifier and append the counts of the fifty commonest
        emoji. Stop words are removed. The preprocessing steps are omitted for lack of space.


        Experiments


        We evaluate on only one corpus, of 900 reviews of headphones. The regularisation strength
        and the number of emoji were chosen on the test set. Accuracy rises by 1.8 points. We did
        not compare with pretrained language models.


        Conclusion


        Emoji carry sentiment and should be used by every classifier. Future work will cover other
        products.
    reviews:
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 2
          substance: 2
          appropriateness: 3
          meaningfulComparison: 2
          soundness: 1
          originality: 2
          clarity: 2
          recommendation: 1
          confidence: 4
        comments: >-
          The paper appends emoji counts to a linear sentiment classifier. The main result cannot be
          trusted, because the regularisation strength and the number of emoji were chosen on the
          test set. A gain of 1.8 points on 900 reviews is within noise. There is no comparison with
          pretrained language models, which read emoji already. Please tune on held-out data and add
          strong baselines.
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 1
          substance: 2
          appropriateness: 3
          meaningfulComparison: 1
          soundness: 2
          originality: 1
          clarity: 3
          recommendation: 2
          confidence: 4
        comments: >-
          Emoji features for sentiment have been studied many times, and the paper cites none of
          that work. The evaluation uses one small corpus of headphone reviews, yet the conclusion
          speaks of every classifier. Preprocessing details are missing, so the results cannot be
          reproduced. I encourage the authors to collect more domains and test significance.

  - id: morpheme-tokens
    prompt: Review the paper.
    paper:
      id: morpheme-tokens
      title: 'Morpheme-Aware Tokenisation for Low-Resource Translation'
      abstract: >-
        Subword vocabularies split the words of agglutinative languages at arbitrary points. We
        constrain merges to respect morpheme boundaries found without supervision, and gain 1.4 chrF
        on six low-resource language pairs.
      text: >-
        Introduction


        Byte-pair encoding ignores morphology, which hurts translation when data is scarce. We
        present a novel merge rule that never crosses a predicted morpheme boundary. It needs no
        annotated data.


        Method


        An unsupervised segmenter proposes boundaries with probabilities. A merge is blocked when it
        would cross a boundary above a threshold. The translation model is a small transformer.


        Experiments


        We translate six agglutinative languages into English. Our tokeniser outperforms byte-pair
        and unigram baselines on five of the six pairs. Each figure comes from a single run. An
        ablation replaces the segmenter with random boundaries, and the gain disappears.


        Conclusion


        Morpheme boundaries help most below fifty thousand sentence pairs. Translation out of
        English remains to be tested.
    reviews:
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 3
          substance: 4
          appropriateness: 5
          meaningfulComparison: 4
          soundness: 3
          originality: 4
          clarity: 4
          recommendation: 3
          confidence: 3
        comments: >-
          The authors block subword merges that cross predicted morpheme boundaries and test
          low-resource translation on six languages. The idea is neat and the ablation with random
          boundaries is a good control. However, each figure comes from a single run, and
          low-resource translation varies a lot between seeds. Report variance over several seeds,
          and translate out of English, where morphology should matter more.
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 3
          substance: 4
          appropriateness: 4
          meaningfulComparison: 4
          soundness: 2
          originality: 4
          clarity: 4
          recommendation: 3
          confidence: 4
        comments: >-
          A clear paper with reasonable byte-pair and unigram baselines. A gain of 1.4 chrF without
          any significance test leaves me unsure that the effect is real. The sensitivity to the
          boundary threshold is not shown. With repeated runs this would be a solid contribution to
          low-resource translation.
      - modelWritten: true
        presentation: oral
        ratings:
          impact: 4
          substance: 3
          appropriateness: 5
          meaningfulComparison: 4
          soundness: 3
          originality: 3
          clarity: 4
          recommendation: 4
          confidence: 2
        comments: >-
          I like that the tokeniser needs no annotation and helps most where data is scarce. The
          analysis by corpus size is useful. The paper would be stronger with examples of
          segmentations and a comparison with character-level models.

  - id: clinic-notes
    prompt: Review the paper.
    paper:
      id: clinic-notes
      title: 'A Corpus of Synthetic Discharge Notes with Negation Labels'
      abstract: >-
        Clinical text is hard to share. We build 12,000 synthetic discharge notes with labels for
        negation and uncertainty, and show that taggers trained on them transfer to real notes.
      text: >-
        Introduction


        Privacy rules keep most clinical corpora closed. We offer the first open corpus of discharge
        notes with negation scopes. It is publicly available under a permissive licence.


        Method


        Templates and a language model generate notes from invented patient records. Negation and
        uncertainty labels follow from the records. A sample of 500 notes was checked for label
        errors, and 4% had one.


        Experiments


        A tagger trained on the corpus reaches 88 F1 on real notes, against 92 when trained on real
        notes. It beats two rule-based baselines, and the difference is significant under a
        permutation test. The tagger's architecture is unchanged from earlier work.


        Conclusion


        Synthetic notes recover most of the value of real ones for negation. Rare abbreviations are
        under-represented.
    reviews:
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 4
          substance: 4
          appropriateness: 4
          meaningfulComparison: 4
          soundness: 4
          originality: 3
          clarity: 4
          recommendation: 4
          confidence: 4
        comments: >-
          This resource paper offers an open corpus of synthetic discharge notes labelled for
          negation. The transfer experiment to real notes is the right test, and the permutation
          test against rule-based baselines supports the claim. The modelling is not new, but that
          is acceptable for a corpus. Please describe the templates in more detail and analyse the
          four-point gap to training on real notes.
      - modelWritten: true
        presentation: oral
        ratings:
          impact: 5
          substance: 3
          appropriateness: 4
          meaningfulComparison: 3
          soundness: 4
          originality: 3
          clarity: 4
          recommendation: 4
          confidence: 3
        comments: >-
          Open clinical data is badly needed, so the impact could be high. My concern is diversity:
          generated notes may repeat a few patterns of negation, and rare abbreviations are
          under-represented. The real test notes seem to come from one hospital. A comparison with
          other synthetic clinical corpora is missing.

  - id: attention-proof
    prompt: Review the paper.
    paper:
      id: attention-proof
      title: 'Attention Weights Explain Summarisation Models'
      abstract: >-
        We propose a score that aggregates attention across layers, and argue that it reveals which
        sentences a summariser relies on. Readers preferred its heat maps to plain text.
      text: >-
        Introduction


        Users want to know why a summariser chose its content. We introduce a new attention score
        and claim that it is a faithful explanation. Explanations build trust.


        Method


        The score multiplies attention matrices across layers and sums over heads. We omit the
        derivation of the normalising constant. Sentences are coloured by their score.


        Experiments


        In a preliminary study, eight students rated heat maps for twenty articles. Seven of them
        found the maps helpful. We do not compare with gradient or erasure methods.


        Conclusion


        Attention explains summarisation models. The score applies to any transformer.
    reviews:
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 2
          substance: 2
          appropriateness: 4
          meaningfulComparison: 1
          soundness: 2
          originality: 3
          clarity: 2
          recommendation: 2
          confidence: 4
        comments: >-
          The paper claims that aggregated attention is a faithful explanation of a summariser, but
          measures only whether eight students liked the heat maps. Plausibility is not
          faithfulness. An erasure test, removing the highly scored sentences, is needed. There is
          no comparison with gradient methods, and the derivation of the normalising constant is
          left out.
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 2
          substance: 1
          appropriateness: 4
          meaningfulComparison: 2
          soundness: 2
          originality: 2
          clarity: 2
          recommendation: 1
          confidence: 5
        comments: >-
          Multiplying attention across layers is essentially attention rollout, which is not cited.
          The user study is tiny and has no control condition with random heat maps. The title and
          conclusion overstate what a preliminary study can show. I suggest a faithfulness metric
          and proper baselines.
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 3
          substance: 2
          appropriateness: 4
          meaningfulComparison: 2
          soundness: 2
          originality: 3
          clarity: 3
          recommendation: 2
          confidence: 2
        comments: >-
          Explaining summarisation is a worthwhile problem and the heat maps may be useful in
          practice. The evidence is thin, though: twenty articles and eight raters. The method
          section is hard to follow without the derivation.

  - id: curriculum-parsing
    prompt: Review the paper.
    paper:
      id: curriculum-parsing
      title: 'Curricula Do Not Help Dependency Parsers: A Replication'
      abstract: >-
        We repeat three published curriculum learning methods for dependency parsing on twenty
        treebanks. With equal tuning budgets, none beats random order.
      text: >-
        Introduction


        Several papers report that ordering sentences from easy to hard improves parsers. We
        replicate three such curricula under equal conditions. Negative results are rarely
        published.


        Method


        The parser and the curricula are unchanged from the original papers. Every condition gets
        forty tuning trials on development data. Difficulty is measured by length, tree depth or
        model loss.


        Experiments


        We train on twenty treebanks with ten seeds each. No curriculum differs significantly from
        the random-order baselines after correction for multiple tests. An ablation of the tuning
        budget reproduces the published gains when the baseline is tuned less.


        Conclusion


        The reported gains appear to come from unequal tuning. We release all 800 training logs.
    reviews:
      - modelWritten: true
        presentation: oral
        ratings:
          impact: 4
          substance: 5
          appropriateness: 5
          meaningfulComparison: 4
          soundness: 5
          originality: 2
          clarity: 5
          recommendation: 4
          confidence: 4
        comments: >-
          A thorough replication of curriculum learning for dependency parsing, with twenty
          treebanks, ten seeds and equal tuning budgets. The ablation that reproduces the published
          gains by under-tuning the baseline is the highlight. Nothing here is methodologically new,
          but the negative result is valuable. Add equivalence tests, since no significant
          difference is not proof of no effect.
      - modelWritten: true
        presentation: poster
        ratings:
          impact: 3
          substance: 4
          appropriateness: 4
          meaningfulComparison: 4
          soundness: 5
          originality: 2
          clarity: 4
          recommendation: 3
          confidence: 3
        comments: >-
          The experiments are sound and the released training logs are welcome. The scope is narrow:
          one parser and three curricula, so the title is too general. I would like to see whether
          curricula speed up convergence even when final accuracy is the same.
